#pragma once

#include "analysis/level/rebuild.hpp"

// Bringing one level's layers into another. The names that the user gave are the other's, so the
// imported level's layers may also go by the default ones.

namespace sortie::level {

Cells imported_physical(Level& from, const LayerName& name);

/// Lays the imported counterpart of `layer`, if there is one, over its cells, so that a rebuild
/// keeps the variants and the decoration of both. The terrain's tiles take the source of `layer`.
/// Only if it is the `only` visual layer may the counterpart be named "visual".
void import_visual(Level& from, VisualLayer& layer, bool only);

}  // namespace sortie::level
