#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/stage/model.hpp"
#include "runtime/support/progress.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::dodge {

/// In millions of steps of work. A step is about one bullet moved, or one move tested.
inline constexpr std::int64_t kDefaultEffort = 1000;

/// Can the model's player, holding fire, last to the end unhit? It starts inside the field.
struct Question {
  std::shared_ptr<const stage::Model> model;
  double clearance = 0;  ///< Added to the player's radius.
  std::int64_t effort = kDefaultEffort;
  std::int64_t safe_until = 0;  ///< No hit up to this tick counts.
};

/// The player's place at tick 0, 1, 2 and so on.
using Path = std::vector<Vec2d>;

/// The evidence for `impossible`.
struct Trap {
  std::int64_t tick = 0;      ///< By this tick, every path has been hit.
  std::vector<Area> refuge;   ///< Covers every place where the player could be one tick before.
  std::vector<Area> earlier;  ///< The refuge at `earlier_tick`.
  std::int64_t earlier_tick = 0;
};

enum class Verdict : std::uint8_t { dodgeable, unknown, impossible };

/// Why an answer is `unknown`.
enum class Stop : std::uint8_t {
  out_of_effort,  ///< A search or a proof was still getting somewhere.
  beyond_proof,   ///< What ends every try follows the player as no proof can.
  proofs_failed,  ///< Every proof has been tried, and the searches get no farther.
  cornered,       ///< No proof can succeed, and every try ends in the same dead end.
};

struct Answer {
  Verdict verdict = Verdict::unknown;
  /// The witness, replayed with no hit; or else the best try, whose last step is the hit.
  Path path;
  Trap trap;  ///< Only if `impossible`.
  /// If set, the effort was too small even to play the stage past this tick.
  std::optional<std::int64_t> played_until;
  Stop stop = Stop::out_of_effort;
  /// If `unknown`: the widest clearance, below the question's, that a path was found to keep to the
  /// end. It has been replayed.
  std::optional<double> best_clearance;
};

/// Answers the question, with the same path on any number of threads. Throws the world's `Failure`
/// if the model cannot be played.
Answer decide(const Question& question, Workers& workers, Progress& progress);

/// How a player fares who follows a path, and then rests, in the real simulation.
struct Replay {
  std::optional<std::int64_t> hit;  ///< The first tick at which a bullet is within the clearance.
  std::int64_t work = 0;
};
Replay replay(const Question& question, const Path& path);

/// Where a path comes nearest to a bullet.
struct Graze {
  double clearance = 0;  ///< Edge to edge, rounded down to 1/1024 of a pixel.
  std::int64_t tick = 0;
};

/// For a path that is never hit. Nothing if no bullet comes anywhere near the field.
std::optional<Graze> closest_graze(const Question& question, const Path& path);

/// A place where a player who starts there and rests is never hit, checked by playing it. It looks
/// at a grid of places, so it can miss a very small one.
std::optional<Vec2d> find_safe_spot(const Question& question);

}  // namespace sortie::dodge
