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
  double fill = 0;             ///< The opacity of the inside of each.
  bool is_open = false;        ///< The last corner is not joined to the first.
  std::optional<Box2d> focus;  ///< The picture grows no further than this for the shapes.
};

struct LevelPictureOptions {
  std::vector<std::string> layers;  ///< Empty: all that are visible.
  std::optional<double> scale;      ///< Default: 1, or less if the level would be too large.
  bool bare = false;  ///< Cells whose tile does not exist are left clear, as in the game.
  bool dimmed = false;
  std::vector<Overlay> overlays;
  std::optional<Box2d> frame;  ///< The world pixels to show. Default: all that is drawn.
  Writer* notes = nullptr;     ///< Takes a line for what is left out, and one for a fitted scale.
};

/// The level as its editor shows it, on a clear ground. Warns of each picture that cannot be read,
/// and draws a box for it. Throws if there is nothing to draw, or too much.
Image level_picture(const Level& level, const LevelPictureOptions& options, Files& files,
                    Diagnostics& diagnostics);

/// The world pixels that the bare picture of a level shows. Nothing if there are none.
std::optional<Box2d> picture_frame(const Level& level, Files& files);

}  // namespace sortie::level
