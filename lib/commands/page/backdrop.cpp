#include "commands/page/backdrop.hpp"

#include <algorithm>
#include <cmath>

#include "formats/image/png.hpp"
#include "load/context.hpp"
#include "load/level/format.hpp"
#include "load/scene/level_placement.hpp"
#include "project/paths.hpp"
#include "render/level/level_picture.hpp"

namespace sortie::page {
namespace {

/// `given` is missing for a level that stays where it is.
std::optional<Backdrop> level_backdrop(const std::string& path, const Node& given, Files& files) {
  std::optional<Backdrop> backdrop;
  Diagnostics unused;
  attempt(unused, [&] {
    const level::Level level =
        level::open_level(files, unused, path, {.level = std::string(given["level"].text())}).level;
    const std::optional<Box2d> frame = level::picture_frame(level, files);
    if (!frame) return Outcome::no;
    // Some browsers draw no larger picture. A power of two keeps the tiles even.
    constexpr double kLongestSide = 8192;
    constexpr double kMostPixels = 4096.0 * 4096;
    const Vec2d size = frame->max - frame->min;
    const double scale =
        std::ldexp(1.0, std::ilogb(std::min({1.0, kLongestSide / std::max(size.x, size.y),
                                             std::sqrt(kMostPixels / (size.x * size.y))})));
    const Affine placement = given ? scene::level_placement(level, given) : Affine();
    backdrop = {canvas::encode_png(level::level_picture(
                    level, {.scale = scale, .bare = true, .frame = frame}, files, unused)),
                placement * Affine::shift(frame->min) * Affine::scale({1 / scale, 1 / scale}),
                Box2d::around(placement(frame->min), placement(frame->max))};
    return Outcome::yes;
  });
  return backdrop;
}

}  // namespace

std::optional<Backdrop> scene_backdrop(const Node& given, Files& files) {
  const Node& file = given["file"];
  return level_backdrop(
      path_in_project(files, given.span().source->name(), file.text(), file.span()), given, files);
}

std::optional<Backdrop> game_backdrop(const std::string& path, Files& files) {
  return level_backdrop(path, {}, files);
}

}  // namespace sortie::page
