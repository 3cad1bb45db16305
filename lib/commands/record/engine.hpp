#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/record/project.hpp"
#include "os/child_process.hpp"
#include "os/platform.hpp"

namespace sortie::record {

/// One error, as the engine printed it.
struct EngineMessage {
  std::string text;
  std::string script;  ///< `res://…`, if it names one.
  std::int64_t line = 0;
  std::int64_t tick = 0;  ///< The next that the recorder marked after it.
};

/// How a run of the engine ended, and what it complained of.
struct EngineRun {
  os::ChildEnd end;
  std::optional<EngineMessage> script_error;  ///< The first.
  std::vector<EngineMessage> errors;          ///< The first few others, each once.
  std::vector<EngineMessage> errors_by_tick;  ///< All but script errors, up to a limit.
  /// The machine's own folders that a game can see, and what stands for each in an event.
  std::vector<std::pair<std::string, std::string>> folders;
};

/// A Godot of the project's major version, with a temporary folder for a home, so that no saved
/// game or setting reaches a recording. Ctrl-C waits until that folder has gone.
class Engine {
 public:
  /// `asked` is `--engine`, if it was given. Throws `Error` if there is none.
  Engine(const std::string& asked, const Project& project);

  /// The path of a file in that folder.
  [[nodiscard]] std::string scratch(std::string_view name) const;

  [[nodiscard]] EngineRun import(double timeout) const;
  /// Plays the scene under the script at `recorder`. It stops at the first script error.
  [[nodiscard]] EngineRun play(const std::string& recorder, double timeout) const;

 private:
  struct Home {
    Home();
    Home(const Home&) = delete;
    Home& operator=(const Home&) = delete;
    ~Home();

    os::Uninterrupted meanwhile;
    std::string path;
  };

  [[nodiscard]] os::ChildCommand command(std::vector<std::string> arguments, double timeout) const;
  [[nodiscard]] std::string version() const;

  const Project& project_;
  Home home_;
  std::string program_;
};

}  // namespace sortie::record
