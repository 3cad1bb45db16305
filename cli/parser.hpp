#pragma once

#include <span>
#include <string>

#include "command.hpp"

namespace sortie::cli {

/// What a command line asks for: a job, or else some text, such as the help.
struct Invocation {
  std::unique_ptr<Job> job;
  CommonOptions common;
  std::string text;
};

/// Throws `Error`, with a suggestion where there is one, for a bad command line.
Invocation parse_command_line(std::span<const std::string> arguments);

}  // namespace sortie::cli
