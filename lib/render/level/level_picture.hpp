#pragma once

#include "formats/files/files.hpp"
#include "formats/image/image.hpp"
#include "formats/source/diagnostics.hpp"
#include "load/level/level.hpp"

namespace sortie::level {

/// Shapes to lay over a level's art, in world pixels.
struct Overlay {
  std::vector<Polygon> shapes;
  canvas::Color color;
  double fill = 0;  ///< The opacity of the inside of each.
};

struct LevelPictureOptions {
  std::vector<std::string> layers;  ///< Empty: all that are visible.
  double scale = 1;
  bool bare = false;  ///< Cells whose tile does not exist are left clear, as in the game.
  bool dimmed = false;
  std::vector<Overlay> overlays;
  std::optional<Box2d> frame;  ///< The world pixels to show. Default: all that is drawn.
};

/// The level's tile layers in their own art, on a clear ground. Warns of each picture that it
/// cannot read, and draws those tiles flat. Throws if there is nothing to draw, or too much.
Image level_picture(const Level& level, const LevelPictureOptions& options, Files& files,
                    Diagnostics& diagnostics);

/// The world pixels that the bare picture of a level shows. Nothing if there are none.
std::optional<Box2d> picture_frame(const Level& level, Files& files);

}  // namespace sortie::level
