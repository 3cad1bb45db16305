#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "command.hpp"

namespace sortie::cli {

/// A command as the man page and the completions describe it.
struct Usage {
  std::string path;  ///< The command's words: "tiles build". Empty for the program itself.
  const Command* command = nullptr;
  std::vector<Flag> arguments;
  std::vector<Flag> flags;                  ///< Without the common flags. Each `take` is null.
  std::vector<const Command*> subcommands;  ///< A command that has these has nothing else.
};

/// What `--help` prints. `path` is the command as typed: "sortie tiles build".
std::string help_text(const Command& command, std::string_view path, const Flags& flags);

/// The program, then every command, each group before its members.
std::vector<Usage> usages();

/// The flags that every command takes, `--help` too.
std::vector<Flag> common_flags();

/// `text` with `replacement` for each `c`.
std::string replaced(std::string_view text, char c, std::string_view replacement);

}  // namespace sortie::cli
