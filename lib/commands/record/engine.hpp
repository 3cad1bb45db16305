#pragma once

#include <map>
#include <string>
#include <vector>

#include "commands/record/engine_log.hpp"
#include "commands/record/project.hpp"
#include "os/platform.hpp"

namespace sortie::record {

/// One start of the engine in a project's folder.
struct Launch {
  std::string folder;
  std::vector<std::string> arguments;
  double timeout = 0;  ///< Seconds.
  bool has_window = false;
  bool stops_at_failure = false;
  bool has_network = true;
};

/// A Godot that can play a project, with a temporary folder for its data, so that no saved game or
/// setting reaches a recording. Ctrl-C waits until that folder has gone.
class Engine {
 public:
  /// `asked` is `--engine`, if it was given, and `passed` has each `--env`. Throws `Error` if there
  /// is no such engine.
  Engine(const std::string& asked, const std::vector<std::string>& passed,
         const GameProject& project);

  [[nodiscard]] const std::string& version() const { return version_; }
  /// The temporary folder. A script finds it in `$SORTIE_SCRATCH`.
  [[nodiscard]] const std::string& scratch() const { return scratch_.path; }

  /// Runs the engine with an empty `user://`.
  [[nodiscard]] EngineRun run(const Launch& launch) const;

 private:
  struct Scratch {
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    os::Uninterrupted meanwhile;
    std::string path;
  };

  [[nodiscard]] std::string ask_version() const;

  const GameProject& project_;
  Scratch scratch_;
  std::map<std::string, std::string> environment_;
  std::string program_;
  std::string version_;
};

}  // namespace sortie::record
