#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "os/child_process.hpp"

namespace sortie::record {

/// One error, as the engine printed it.
struct EngineMessage {
  enum class Kind {
    other,
    script,  ///< A script did not compile, or stopped.
    load     ///< A resource of the project did not load.
  };

  Kind kind = Kind::other;
  std::string text;
  std::string script;  ///< `res://…`, if the error names one.
  std::int64_t line = 0;
  std::int64_t tick = 0;  ///< The next that the recorder marked after the error.
};

/// How a run of the engine ended, and what it complained of.
struct EngineRun {
  os::ChildEnd end;
  std::vector<EngineMessage> errors;  ///< In order, up to a limit that lets in the first failure.
  /// The machine's own folders that a game can see, and what stands for each in an event.
  std::vector<std::pair<std::string, std::string>> folders;

  /// The first error in a script or a load. Null if there was none.
  [[nodiscard]] const EngineMessage* failure() const;
};

/// Picks the errors out of what the engine prints, in bounded memory. Each is a line such as
/// `SCRIPT ERROR: …`, and indented lines that say where.
class EngineLog {
 public:
  void take(std::string_view bytes);
  /// Whether a failure has been printed, with as much of its place as there is going to be.
  [[nodiscard]] bool has_failed() const { return has_failed_; }
  std::vector<EngineMessage> errors() &&;

 private:
  void take_line(const std::string& line);
  void take_place(std::string_view line, EngineMessage& message);
  void close_message();

  std::string line_;
  std::optional<EngineMessage> open_;  ///< The error whose place may follow.
  std::vector<EngineMessage> errors_;
  std::int64_t tick_ = 0;
  bool has_failed_ = false;
};

}  // namespace sortie::record
