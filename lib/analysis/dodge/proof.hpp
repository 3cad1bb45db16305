#pragma once

#include <memory>
#include <optional>

#include "analysis/dodge/budget.hpp"
#include "analysis/dodge/dodge.hpp"

namespace sortie::dodge {

/// Follows a set of cells that holds every place where an unhit player can be, on finer and finer
/// grids. Only bullets that cannot depend on the player take cells away.
class Prover {
 public:
  explicit Prover(const Question& question);
  ~Prover();

  /// Carries on from the last call until the budget is spent, and gives the trap if the set runs
  /// empty. `searches_reach` is the last tick that any path is known to survive.
  std::optional<Trap> go_on(std::int64_t searches_reach, Budget& budget);

  /// Only grids that are too dear for a whole run are left.
  [[nodiscard]] bool has_tried_the_whole_run() const;
  /// Every grid has been tried.
  [[nodiscard]] bool is_done() const;

 private:
  struct Attempt;

  const Question& question_;
  int fineness_ = 0;
  std::unique_ptr<Attempt> attempt_;
};

/// Plays every sequence of moves in the real simulation, so it holds for bullets of any kind. Only
/// a trap in the first few ticks is found.
std::optional<Trap> try_every_opening(const Question& question, Budget& budget);

/// Whether `path`, which ends in a hit, was already lost seconds before: from where it was then,
/// the bullets that are certain leave no way out.
bool is_cornered(const Question& question, const Path& path, Budget& budget);

/// Whether the bullets that `path` draws would trap every other path too, if they flew the same
/// whatever the player did. They do not, so it proves nothing.
bool would_trap(const Question& question, const Path& path, Budget& budget);

}  // namespace sortie::dodge
