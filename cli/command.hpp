#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commands/job.hpp"
#include "flags.hpp"

namespace sortie::cli {

/// A row of the table in `commands.cpp`, defined in `commands/`.
struct Command {
  std::string_view name;
  std::string_view summary;  ///< One line, with no full stop.

  /// Shell lines that end `--help`. A test runs them in order in an empty folder.
  std::vector<std::string_view> examples;

  /// Makes the job and binds the flags to its fields. Null for a group of subcommands.
  std::unique_ptr<Job> (*declare)(Flags&) = nullptr;

  std::vector<Command> subcommands;
  bool can_warn = true;  ///< False for a command that reads no input.

  /// Calls `declare`, and adds the flags for warnings.
  std::unique_ptr<Job> make_job(Flags& flags) const;
};

/// `sortie` itself, as the group of all commands.
const Command& program();

/// The flags that every command takes.
struct CommonOptions {
  bool quiet = false;
  std::string depfile;
};
void add_common_flags(Flags& flags, CommonOptions& options);

/// What a command line asks for: a job, or else some text, such as the help.
struct Invocation {
  std::unique_ptr<Job> job;
  CommonOptions common;
  std::string text;
};

/// Throws `Error`, with a suggestion where there is one, for a bad command line.
Invocation parse_command_line(std::span<const std::string> arguments);

/// The two halves of a suite's `CommandLine`.
std::vector<std::string> with_paths_beside(std::string_view file,
                                           std::span<const std::string> command,
                                           std::span<const std::string> arguments);
std::unique_ptr<Job> parse_job(std::span<const std::string> arguments);

}  // namespace sortie::cli
