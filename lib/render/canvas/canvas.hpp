#pragma once

#include <span>
#include <string_view>

#include "formats/image/image.hpp"
#include "render/canvas/font.hpp"
#include "render/canvas/outline.hpp"
#include "render/canvas/rasteriser.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::canvas {

/// A rectangle in pixels.
struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] double right() const { return x + width; }
  [[nodiscard]] double bottom() const { return y + height; }
};

enum class Align { left, center, right };

struct TextStyle {
  Font font;
  Color color = rgb(0xffffff);
  Align align = Align::left;
  Color halo;  ///< Drawn round the letters, to lift them off a busy picture.
};

/// Draws on an image, anti-aliased, to the same pixels on every machine. Pixel (x, y) is the square
/// from (x, y) to (x + 1, y + 1), so a crisp thin line runs along a half. Shapes may lie anywhere.
class Canvas {
 public:
  explicit Canvas(Image& image);

  [[nodiscard]] Image& image() { return image_; }

  /// Nothing is drawn outside `box` until the next call.
  void clip(Rect box);
  void unclip();

  void fill(const Outline& outline, Color color);
  void box(Rect box, Color color);
  void rounded_box(Rect box, double radius, Color color);
  /// A border that lies just inside `box`.
  void border(Rect box, double width, Color color);
  void polygon(std::span<const Vec2d> corners, Color color);
  void disc(Vec2d center, double radius, Color color);
  /// `radius` is to the middle of the stroke.
  void ring(Vec2d center, double radius, double width, Color color);
  void line(Vec2d from, Vec2d to, double width, Color color);
  void dashed_line(Vec2d from, Vec2d to, double width, double dash, Color color);
  void polyline(std::span<const Vec2d> points, double width, Color color, Ends ends = Ends::round);
  /// A soft light that fades from `color` at the centre to nothing at `radius`.
  void glow(Vec2d center, double radius, Color color);

  /// One line of UTF-8, with `at` on its baseline. Returns its width.
  double text(Vec2d at, std::string_view text, const TextStyle& style);

 private:
  Outline& fresh_outline();

  Image& image_;
  Box2d clip_;  ///< Along the borders of pixels.
  Rasteriser rasteriser_;
  Outline outline_;
};

}  // namespace sortie::canvas
