#pragma once

#include <optional>
#include <string>

#include "formats/files/files.hpp"
#include "formats/source/node.hpp"
#include "runtime/math/affine.hpp"
#include "runtime/math/box.hpp"

// `preview` and `validate` say what is wrong with a level's art. Here, a level that cannot be drawn
// is left out.

namespace sortie::page {

/// A level's picture, to go behind a run.
struct Backdrop {
  std::string png;
  Affine to_world;  ///< From the picture's pixels.
  Box2d box;        ///< What it covers of the world.
};

/// The level of a scene, where the scene puts it. `given` is the scene's `level`.
std::optional<Backdrop> scene_backdrop(const Node& given, Files& files);

/// A Godot scene as its editor shows it.
std::optional<Backdrop> game_backdrop(const std::string& path, Files& files);

}  // namespace sortie::page
