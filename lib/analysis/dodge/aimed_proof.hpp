#pragma once

#include <memory>
#include <optional>

#include "analysis/dodge/budget.hpp"
#include "analysis/dodge/dodge.hpp"

namespace sortie::dodge {

/// Proves a trap with aimed shots as well as the bullets that are certain. At such a shot it splits
/// the player's places by their bearing from the gun, and shows that each part runs empty.
class AimedProver {
 public:
  explicit AimedProver(const Question& question);
  ~AimedProver();

  /// Carries on from the last call until the budget is spent. `best_try` ends in its first hit.
  std::optional<Trap> go_on(const Path& best_try, Budget& budget);

  /// Whether any bullet that depends on the player flies at or soon after the hit of `best_try`.
  bool has_shots_to_use(const Path& best_try, Budget& budget) const;

  /// Whether every pass has been tried.
  [[nodiscard]] bool is_done() const;

 private:
  class Pass;

  const Question& question_;
  std::size_t passes_ = 0;  ///< Finished.
  std::unique_ptr<Pass> pass_;
};

}  // namespace sortie::dodge
