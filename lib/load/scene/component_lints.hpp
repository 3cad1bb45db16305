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
  AgentRange agents;                     ///< Those of the block that it is made for.
  std::optional<double> first_distance;  ///< To its target at tick 0, where the file fixes that.
  bool may_warn;                         ///< No mistake nearby could be the cause.

  void run() const;
  /// Once for each place, however many events have the component made again.
  void report(const DiagnosticCode& code, std::string_view field, std::string message,
              std::string hint = {}) const;
};

}  // namespace sortie::scene
