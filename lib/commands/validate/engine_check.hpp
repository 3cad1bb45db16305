#pragma once

#include "commands/validate/validate.hpp"
#include "project/checks/report.hpp"

namespace sortie {

/// Has Godot load `paths` in a private copy of the project, and gives the errors that it prints,
/// but for those that follow from an error in `report`.
std::vector<ProjectFinding> check_in_engine(const ValidateJob& job, const std::string& settings,
                                            std::span<const std::string> paths,
                                            const ProjectReport& report, Context& context);

}  // namespace sortie
