#pragma once

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "analysis/playtest/skill.hpp"
#include "runtime/stage/model.hpp"

namespace sortie::playtest {

/// What hit the player: a gun's bullet, or else an enemy's body.
struct Culprit {
  std::uint32_t gun = stage::kNone;    ///< Index into `Model::guns`.
  std::uint32_t enemy = stage::kNone;  ///< Index into `Model::enemies`.

  bool operator<(const Culprit& other) const {
    return std::tie(gun, enemy) < std::tie(other.gun, other.enemy);
  }
};

struct Hit {
  std::int64_t tick = 0;
  Vec2d place;
  Culprit culprit;
};

/// The steps of a run that belong to one verse or phase.
struct Stretch {
  std::size_t verse = 0;  ///< Index into `Model::verses` or, past their end, `Model::phases`.
  std::int64_t start = 0;
  std::int64_t end = 0;
};

/// One play of a model, to its end.
struct Attempt {
  std::uint64_t seed = 0;
  std::int64_t ticks = 0;
  std::int64_t scored_ticks = 0;  ///< Fewer than `ticks` if only one verse counts.
  std::vector<Hit> hits;
  std::int64_t touches = 0;  ///< What `sim` counts as hits: those of the safe ticks too.
  std::vector<Stretch> stretches;
};

struct Rules {
  Limits limits;
  std::int64_t safe_ticks = 0;  ///< After a hit, the next cannot come for this long.
  /// Past this tick, a run goes on towards the model's last only while phases are left.
  std::int64_t min_ticks = INT64_MAX;
  std::optional<std::size_t> verse;  ///< The only one that counts, as in `Stretch::verse`.
};

/// The bot plays, unless the model's player has a track. `path`, if given, gets the player's place
/// at each tick. Throws the world's `Failure` if it cannot be played.
Attempt play_attempt(const std::shared_ptr<const stage::Model>& model, const Rules& rules,
                     std::vector<Vec2d>* path = nullptr);

}  // namespace sortie::playtest
