#pragma once

#include <span>

#include "commands/review/review.hpp"
#include "formats/files/files.hpp"

namespace sortie::review {

/// Points each mover whose name is an id in quotes at the line that makes its node in a game.
/// `input` is what `record` was given. A node that a script made has no such line.
void place_nodes(std::span<Mover> movers, const std::string& input, Files& files);

}  // namespace sortie::review
