#pragma once

#include <memory>
#include <optional>

#include "os/child_process.hpp"

// What each system gives `run_child` and `find_program`.

namespace sortie::os {

/// A running program. It ends with this object, as does all that it started.
class Child {
 public:
  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  virtual ~Child() = default;

  /// If not, `errno` says why.
  [[nodiscard]] virtual bool has_started() const = 0;
  /// Nothing while it runs.
  [[nodiscard]] virtual std::optional<ChildEnd> end() const = 0;
  /// What it has printed, after a wait of at most that many milliseconds.
  virtual std::string_view read_errors(int patience) = 0;
};

std::unique_ptr<Child> start_child(const ChildCommand& command);

/// The files that the path of a program may stand for, the likeliest first.
std::vector<std::string> program_files(const std::string& path);
/// Whether the user has the permission to run a plain file.
bool may_execute(const std::string& path);

}  // namespace sortie::os
