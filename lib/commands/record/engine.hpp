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
};

/// How a run of the engine ended, and what it complained of.
struct EngineRun {
  os::ChildEnd end;
  std::optional<EngineMessage> script_error;  ///< The first.
  std::vector<EngineMessage> errors;          ///< The first few others, each once.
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
