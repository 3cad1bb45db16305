#pragma once

#include <vector>

#include "runtime/scene/model.hpp"

namespace sortie::scene {

struct PathLeg {
  Vec2d from;
  Vec2d to;
  bool rebounds = false;  ///< The leg ends in a bounce off an edge.
};

/// The straight legs of a body's last move: one, unless it wrapped round or bounced off the bounds.
/// `last` is where it was a tick ago, which is not where the move began if an event put it
/// elsewhere.
std::vector<PathLeg> travelled_path(const Model& model, Vec2 last, const Body& body);

}  // namespace sortie::scene
