#pragma once

#include "commands/explore/cases.hpp"
#include "commands/job.hpp"
#include "load/suite/suite.hpp"

namespace sortie::explore {

/// The folder that `explore` writes to. Nothing in it is replaced, except that cases are added to
/// the end of its suite. All files appear together, at `commit`.
class ChecksFolder {
 public:
  /// Throws if the folder has a suite with a mistake in it.
  ChecksFolder(const std::string& path, Context& context);

  [[nodiscard]] const std::string& suite_path() const { return suite_path_; }
  /// The `record` cases that the suite has already, as attempts that make up no input.
  std::vector<Attempt> old_cases(const CommandLine& command_line);

  /// Gives the path that the input will have: `STEM.csv`, or `STEM-2.csv` if that holds another.
  std::string add_input(const std::string& stem, std::span<const record::InputRow> rows);
  void add_cases(std::span<const NewCase> cases);
  void add_file(const std::string& path, std::string bytes);
  void commit();

 private:
  [[nodiscard]] bool is_taken(const std::string& path) const;

  std::string suite_path_;
  Context& context_;
  Input old_input_;  ///< Has no source if there is no suite yet.
  SuiteFile old_suite_;
  std::map<std::string, std::string> files_;  ///< The bytes to write, by path.
};

}  // namespace sortie::explore
