#pragma once

#include "commands/validate/candidates.hpp"
#include "commands/validate/validate.hpp"

namespace sortie {

/// The Godot projects that hold some of the files to check. A project is checked whole, since a
/// finding may lie between two files; the arguments choose which findings are reported.
class ProjectChecks {
 public:
  /// Checks each project, and marks the candidates that belong to it.
  ProjectChecks(const ValidateJob& job, std::span<Candidate> candidates, Context& context);

  /// Gives each finding to its candidate, once the candidates have had their other checks.
  void add_findings();

 private:
  struct Member {
    Candidate* candidate = nullptr;
    bool is_in_whole = false;  ///< The file was found from the project's own folder, or above.
  };
  struct CheckedProject {
    std::string folder;                     ///< What each of the project's paths starts with.
    std::map<std::string, Member> members;  ///< By the paths that the report has.
    const ProjectReport* report = nullptr;
    std::vector<ProjectFinding> engine_findings;
  };

  void check(const std::string& settings, CheckedProject& project, Context& context) const;
  void add_findings(const CheckedProject& project) const;

  const ValidateJob& job_;
  std::map<std::string, CheckedProject> projects_;  ///< By the path of `project.godot`.
};

/// Whether the file is JSON that Godot's parser takes, and is of none of sortie's own kinds.
bool is_json_for_godot(const std::string& path, Files& files);

}  // namespace sortie
