#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/progress.hpp"
#include "runtime/bullets/model.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::dodge {

/// In millions of steps of work. A step is about one bullet moved, or one move tested.
inline constexpr std::int64_t kDefaultEffort = 1000;

/// Can the model's player, holding fire, last to the end unhit? It starts inside the field.
struct Question {
  std::shared_ptr<const stage::Model> model;
  double clearance = 0;  ///< Added to the player's radius.
  std::int64_t effort = kDefaultEffort;
};

/// The player's place at tick 0, 1, 2 and so on.
using Path = std::vector<Vec2d>;

/// The evidence for `impossible`.
struct Trap {
  std::int64_t tick = 0;      ///< By this tick, every path has been hit.
  std::vector<Area> refuge;   ///< Covers every place where the player could be one tick before.
  std::vector<Area> earlier;  ///< The same at `earlier_tick`.
  std::int64_t earlier_tick = 0;
};

enum class Verdict : std::uint8_t { dodgeable, unknown, impossible };

struct Answer {
  Verdict verdict = Verdict::unknown;
  /// The witness, replayed with no hit; or else the best try, whose last step is the hit.
  Path path;
  Trap trap;  ///< Only if `impossible`.
};

/// The same answer and path on any number of threads. Throws `Error` if the world does.
Answer decide(const Question& question, Workers& workers, Progress& progress);

/// The tick at which a player who follows `path`, and then rests, first comes within `margin` of a
/// bullet in the real simulation.
std::optional<std::int64_t> first_hit(const std::shared_ptr<const stage::Model>& model,
                                      const Path& path, double margin);

}  // namespace sortie::dodge
