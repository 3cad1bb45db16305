#pragma once

#include "commands/explore/attempt.hpp"

namespace sortie::explore {

/// What a project's files tell, before any of it is played. Add-ons are left out.
struct Survey {
  Controls controls;
  std::vector<std::string> scenes;  ///< All the text scenes, from the folder that sortie runs in.
  /// Those that have a script somewhere, with the likeliest levels first.
  std::vector<std::string> starts;
};

Survey survey_project(const record::GameProject& game, Files& files);

}  // namespace sortie::explore
