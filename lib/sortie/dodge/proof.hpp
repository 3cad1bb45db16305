#pragma once

#include <optional>

#include "sortie/dodge/budget.hpp"
#include "sortie/dodge/dodge.hpp"

namespace sortie::dodge {

inline constexpr int kFinestProof = 4;

/// Follows a set of cells that holds every place where an unhit player can be, up to `last_tick`,
/// and gives the trap if it runs empty. Only bullets that cannot depend on the player take cells
/// away. A cell is about a pixel wide at `fineness` 0, and half as wide at each step above.
std::optional<Trap> prove_impossible(const Question& question, int fineness, std::int64_t last_tick,
                                     Budget& budget);

}  // namespace sortie::dodge
