#pragma once

#include <optional>
#include <span>

#include "analysis/dodge/budget.hpp"
#include "analysis/dodge/dodge.hpp"

namespace sortie::dodge {

/// A path that follows `lead`, and then gets past every certain bullet to the end of the run. After
/// `lead` it rests or moves along an axis at `speed`. All such paths are tried at once, so it finds
/// a way that parts from `lead` long before the danger. If there is one, the certain bullets alone
/// prove nothing.
std::optional<Path> lattice_path(const Question& question, std::span<const Vec2d> lead,
                                 double speed, Budget& budget);

}  // namespace sortie::dodge
