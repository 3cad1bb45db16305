#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// Running another program, and cleaning up after it.

namespace sortie::os {

struct ChildCommand {
  std::string program;  ///< A path, from `find_program`.
  std::vector<std::string> arguments;
  std::map<std::string, std::string> environment;  ///< The whole of it.
  double timeout = 0;                              ///< Seconds.
  bool hears_output = false;  ///< Its standard output joins its standard error, and is not dropped.
  bool has_network = true;    ///< May be false only if `can_withhold_network`.
};

/// Whether this system lets a program be started with no network.
bool can_withhold_network();

struct ChildEnd {
  enum class How { exited, crashed, timed_out, stopped, never_started };
  How how = How::exited;
  int code = 0;  ///< The exit code, the signal, or the system's error.
};

/// A program's path, or its name on the `PATH`, as a path. Empty if it cannot be run.
std::string find_program(const std::string& name);

/// Runs a program to its end. Its standard error goes in pieces to `listen`, which stops it by
/// returning false. When this returns, nothing that the program started is left running. Ctrl-C
/// stops it too.
ChildEnd run_child(const ChildCommand& command,
                   const std::function<bool(std::string_view)>& listen);

}  // namespace sortie::os
