#pragma once

#include <optional>
#include <string>

#include "load/scene/loader.hpp"

namespace sortie::scene {

/// The checks of a component that has just been made.
struct ComponentCheck {
  Loader& loader;
  const NodeFields& fields;
  const ComponentDef& def;
  const Component& component;
  AgentRange agents;  ///< The agents that the component is made for, all of one block.
  /// Pixels to the target at tick 0, if the file fixes that.
  std::optional<double> first_distance;
  bool may_warn;  ///< No mistake nearby could be the cause.

  void run() const;
  /// Once for each place, however many events have the component made again.
  void report(const DiagnosticCode& code, std::string_view field, std::string message,
              std::string hint = {}) const;
};

}  // namespace sortie::scene
