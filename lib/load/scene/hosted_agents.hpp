#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "runtime/scene/state.hpp"

namespace sortie::scene {

struct Model;
class Loader;

/// The agents of a world that something else, such as a stage, brings in and takes out.
/// The caller has checked each node's shape, and that no id is repeated.
class HostedAgents {
 public:
  HostedAgents(Files& files, Diagnostics& diagnostics, double tick_rate, std::uint64_t seed,
               double pixels_per_unit);
  ~HostedAgents();

  /// An agent that its components move. `agent` is an object, whose fields are read as those
  /// of a scene's agent, with speeds per second. Its pose is the host's to give.
  AgentId add_agent(std::string_view id, const Node& agent);

  /// An agent that only `World::move` moves. Such an agent can lead or be a target, and is nobody's
  /// neighbour.
  AgentId add_hosted(std::string_view id, Span where);

  /// Says that some id could not be read, so an unknown leader or target is no further mistake.
  void suppress_unknown_id_errors();

  /// The meaning pass over every component. The model can be played if there was no error.
  std::shared_ptr<const Model> finish();

  /// After `finish`: whether a component names the agent. A hosted one matters only then.
  [[nodiscard]] bool is_named(AgentId agent) const;

 private:
  std::unique_ptr<Loader> loader_;
};

}  // namespace sortie::scene
