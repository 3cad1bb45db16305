#pragma once

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"

namespace sortie::level {

/// Whether a member of a JSON level's root is a layer, and not something of the game's own.
bool is_json_layer(const Node& member);

/// A level may carry keys of the game's own, so its schema cannot refuse a misspelt one. This
/// reports each key that is one slip away from a key that is absent, and gives the root as it was
/// meant, so that the schema finds nothing more to say about it.
Node mend_misspelt_keys(Files& files, const Node& root, Diagnostics& diagnostics);

}  // namespace sortie::level
