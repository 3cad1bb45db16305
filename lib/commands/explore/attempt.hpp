#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "commands/record/game.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::explore {

/// What starting the engine counts as, in ticks.
inline constexpr std::int64_t kStartCost = 1500;

/// Something that a play reached.
struct Feature {
  /// `floor` is a cell of the map in which the player stood. `gone` is a pick-up or an enemy of the
  /// scene that went. `goal` is the node of `--reach` being there, and `reached` the player at it.
  enum class Kind : std::uint8_t { line, scene, signal, gone, button, floor, cell, goal, reached };
  Kind kind = Kind::line;
  std::string text;

  [[nodiscard]] bool is_place() const { return kind == Kind::floor || kind == Kind::cell; }
  auto operator<=>(const Feature&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct GameFault {
  enum class Kind : std::uint8_t { script_error, engine_error, fall, hang, crash };
  Kind kind = Kind::script_error;
  std::int64_t tick = 0;
  record::EngineMessage error;
  std::string level;  ///< For a fall: its scene, as `res://…`, and where the player last stood.
  Vec2d place;
};

/// A stretch of the player's way through one level.
struct Trail {
  std::string level;
  std::vector<Vec2d> points;
};

/// One play: given input up to a tick, and made-up input after it.
struct Attempt {
  std::string scene;  ///< From the folder that sortie runs in.
  std::vector<record::InputRow> input;
  std::int64_t from = 0;  ///< The first tick whose input is made up.
  std::int64_t ticks =
      0;  ///< As asked for, and then the last that the game played without failing.
  std::uint32_t seed = 0;

  std::vector<std::pair<std::int64_t, Feature>> features;  ///< By the tick that first had each.
  std::vector<GameFault> faults;
  std::vector<Trail> trails;
  std::int64_t cost = 0;    ///< In ticks.
  bool has_player = false;  ///< Beside others, and not alone as the scene's root.

  [[nodiscard]] std::vector<record::InputRow> input_until(std::int64_t tick) const;
};

/// What a project's scripts name, from which the input is made up.
struct Controls {
  std::vector<std::string> words;  ///< Every short string. The engine knows which are actions.
  std::vector<std::string> keys;
  bool uses_mouse = false;
  bool takes_any_key = false;
};

/// Copies of one game, one for each thread.
class Arcade {
 public:
  Arcade(const record::GameProject& project, record::GameOptions options, int threads,
         Writer& notes);

  /// Calls `work(index, game)` for each index below `count`, side by side.
  void for_each(std::size_t count, const std::function<void(std::size_t, record::Game&)>& work);
  /// For use between calls of `for_each`.
  record::Game& any_game() { return *idle_.front(); }

 private:
  const record::GameProject& project_;
  record::GameOptions options_;
  StringWriter repeated_notes_;
  Workers workers_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<record::Game>> idle_;
};

/// Plays `attempt`, and fills in what came of it. `reach` is a node's path or a `res://` scene.
void play_attempt(Attempt& attempt, const Controls& controls, const std::string& reach,
                  record::Game& game);

}  // namespace sortie::explore
