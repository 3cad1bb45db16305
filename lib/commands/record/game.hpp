#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "commands/record/coverage.hpp"
#include "commands/record/engine.hpp"
#include "commands/record/overlay/overlay.hpp"
#include "commands/record/play_report.hpp"
#include "commands/record/take.hpp"

namespace sortie::record {

struct GameOptions {
  std::string engine;                    ///< Empty: look for one.
  std::vector<std::string> environment;  ///< `NAME` or `NAME=VALUE`, for each variable to add.
  std::optional<double> timeout;         ///< Seconds, for each start of the engine.
  std::vector<std::string> outputs;      ///< The job's own, which are no part of the game.
  bool has_network = true;
};

/// One play of a scene.
struct Play {
  std::string scene;  ///< From the folder that sortie runs in.
  std::int64_t ticks = 0;
  std::int64_t seed = 0;
  std::vector<std::string> nodes;
  std::vector<std::string> groups;
  std::span<const InputRow> input;
  bool has_events = false;
  bool has_probes = false;
  std::string scout;  ///< JSON for `scout_godot4.gd`, which then makes up input. Empty for none.
  bool is_captured = false;  ///< A person plays in a window, in real time.
};

/// What came of a play. A fault of the game's is in here, and is not thrown.
struct Playthrough {
  EngineRun run;
  Take take;
  PlayReport report;
  double timeout = 0;  ///< Seconds.
};

/// A project, in a private copy, with an engine to play it. A `Game` serves one thread, and several
/// may play one project side by side.
class Game {
 public:
  /// Imports the project if it must, and says so in `notes`.
  Game(const GameProject& project, GameOptions options, Writer& notes);

  [[nodiscard]] const GameProject& project() const { return project_; }
  /// The engine's own, as of the last play.
  [[nodiscard]] std::int64_t tick_rate() const { return tick_rate_; }
  /// The temporary folder that a script finds in `$SORTIE_SCRATCH`.
  [[nodiscard]] const std::string& scratch() const { return engine_.scratch(); }

  Playthrough play(const Play& play);

  /// Adds the lines that ran in a whole play with probes.
  void add_coverage(const Playthrough& played, ScriptCoverage& coverage);

  /// The lines of C# that read a clock or an unseeded generator. Nothing rewrites those.
  [[nodiscard]] std::vector<UnfaithfulUse> csharp_uses() const;

  /// Runs a `SceneTree` script, which must quit, in the project as it is saved and wholly imported.
  EngineRun run_script(std::string_view source);

 private:
  [[nodiscard]] bool import(const std::string& folder) const;
  const GameOverlay& overlay(OverlayOptions options);
  void write_job(const Play& play, std::uint32_t probe_count, bool is_rate_known) const;
  Playthrough play_once(const Play& play, bool is_rate_known);

  const GameProject& project_;
  GameOptions options_;
  Writer& notes_;
  Engine engine_;
  PrivateCopy copy_;
  std::map<OverlayOptions, GameOverlay> overlays_;
  std::int64_t tick_rate_;
};

}  // namespace sortie::record
