#include "render/preview/legend.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "render/preview/captions.hpp"
#include "render/preview/markers.hpp"

namespace sortie::preview {
namespace {

void draw_swatch(Canvas& canvas, Vec2d at, const LegendEntry& entry, double zoom) {
  const Color color = entry.color;
  switch (entry.swatch) {
    case Swatch::dot:
      return canvas.disc(at, 3.5 * zoom, color);
    case Swatch::ring:
      return canvas.ring(at, 3.6 * zoom, 1.5 * zoom, color);
    case Swatch::needle:
      return draw_needle(canvas, at, {0.8, -0.6}, 2.6 * zoom, color);
    case Swatch::dart:
      return draw_dart(canvas, at, {1, 0}, 5.5 * zoom, color);
    case Swatch::cross:
      return draw_cross(canvas, at, 4 * zoom, 1.5 * zoom, color);
    case Swatch::line:
      return canvas.line(at - Vec2d{5 * zoom, 0}, at + Vec2d{5 * zoom, 0}, 2.5 * zoom, color);
    case Swatch::patch:
      return canvas.rounded_box({at.x - 5 * zoom, at.y - 5 * zoom, 10 * zoom, 10 * zoom}, 2, color);
  }
}

/// Labels in a script that the font lacks would all look alike, so they get their place too.
std::string legend_label(std::span<const LegendEntry> entries, std::size_t index, Font font,
                         double width) {
  const std::string& label = entries[index].label;
  return canvas::fitted_text(
      canvas::can_spell(label) ? label : fmt::format("{} (#{})", label, index + 1), font, width);
}

}  // namespace

double draw_legend_column(Canvas& canvas, Rect box, std::span<const LegendEntry> entries) {
  constexpr double kLine = 21;
  const Font font = theme::body(1);
  const auto lines = static_cast<std::size_t>(std::max(1.0, box.height / kLine));
  const std::size_t shown = entries.size() <= lines ? entries.size() : lines - 1;
  double y = box.y;
  for (std::size_t i = 0; i < shown; ++i, y += kLine) {
    draw_swatch(canvas, {box.x + 6, y + 7}, entries[i], 1.15);
    canvas.text({box.x + 20, y + 12}, legend_label(entries, i, font, box.width - 20),
                {font, theme::kText});
  }
  if (shown < entries.size()) {
    canvas.text({box.x + 20, y + 12}, fmt::format("+{} more", entries.size() - shown),
                {font, theme::kMuted});
    y += kLine;
  }
  return y - box.y;
}

void draw_legend_row(Canvas& canvas, Vec2d corner, double width,
                     std::span<const LegendEntry> entries, double zoom) {
  const Font font = theme::small(zoom);
  const double pad = 6 * zoom;
  const double indent = 13 * zoom;
  const double gap = 3 * zoom;  // Beyond `pad`, so that a swatch reads as its own label's.
  std::vector<std::string> labels;
  double used = pad - gap;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    std::string label = legend_label(entries, i, font, 120 * zoom);
    const double needed = gap + indent + canvas::text_width(label, font) + pad;
    if (used + needed + (i + 1 < entries.size() ? 30 * zoom : 0) > width) break;
    labels.push_back(std::move(label));
    used += needed;
  }
  if (labels.empty()) return;
  const std::string rest =
      labels.size() < entries.size() ? fmt::format("+{}", entries.size() - labels.size()) : "";
  if (!rest.empty()) used += canvas::text_width(rest, font) + pad;

  draw_plate(canvas, {corner.x, corner.y - 19 * zoom, used, 19 * zoom}, zoom);
  Vec2d pen{corner.x + pad, corner.y - 5 * zoom};
  for (std::size_t i = 0; i < labels.size(); ++i) {
    draw_swatch(canvas, pen + Vec2d{4.5, -4.5} * zoom, entries[i], zoom);
    pen.x +=
        indent + canvas.text(pen + Vec2d{indent, 0}, labels[i], {font, theme::kMuted}) + pad + gap;
  }
  canvas.text(pen - Vec2d{gap, 0}, rest, {font, theme::kMuted});
}

}  // namespace sortie::preview
