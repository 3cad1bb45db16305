#include "render/preview/captions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "render/preview/axes.hpp"
#include "render/preview/painter.hpp"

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

/// Captions would hide a smaller picture.
bool has_room_for_captions(const View& view) {
  return view.box.width >= 120 && view.box.height >= 100;
}

void draw_tag(Canvas& canvas, Vec2d corner, std::string_view text, const canvas::TextStyle& style,
              double room, double zoom) {
  const double pad = 6 * zoom;
  const std::string shown = canvas::fitted_text(text, style.font, room - 2 * pad);
  if (shown.empty()) return;
  const double width = canvas::text_width(shown, style.font) + 2 * pad - zoom;
  const double left = style.align == Align::right ? corner.x - width : corner.x;
  draw_plate(canvas, {left, corner.y, width, 19 * zoom}, zoom);
  canvas.text({left + pad, corner.y + 14 * zoom}, shown, {style.font, style.color});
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

void draw_plate(Canvas& canvas, Rect box, double zoom) {
  canvas.rounded_box(
      {std::round(box.x), std::round(box.y), std::round(box.width), std::round(box.height)},
      4 * zoom, faded(theme::kPaper, 0.88));
}

void draw_header(Canvas& canvas, const View& view, std::string_view title,
                 std::string_view detail) {
  if (!has_room_for_captions(view)) return;
  const double zoom = view.zoom;
  const double margin = 6 * zoom;
  const double room = view.box.width - 2 * margin;
  const canvas::TextStyle strong{theme::label(zoom), theme::kText};
  const canvas::TextStyle plain{theme::small(zoom), theme::kMuted};
  if (room < 340 * zoom) {
    draw_tag(canvas, {margin, margin}, title, strong, room, zoom);
    draw_tag(canvas, {margin, margin + 21 * zoom}, detail, plain, room, zoom);
    return;
  }
  const double taken = detail.empty() ? 0 : canvas::text_width(detail, plain.font) + 16 * zoom;
  draw_tag(canvas, {margin, margin}, title, strong, room - taken, zoom);
  draw_tag(canvas, {margin + room, margin}, detail, {plain.font, plain.color, Align::right}, room,
           zoom);
}

void draw_footer(Canvas& canvas, const View& view, const RunInfo& info,
                 std::span<const LegendEntry> legend) {
  if (!has_room_for_captions(view)) return;
  const double margin = 6 * view.zoom;
  double room = view.box.width - 2 * margin;
  if (!info.field) {
    const Vec2d corner{view.box.right() - margin, view.box.bottom() - margin};
    room -= draw_scale_bar(canvas, corner, Align::right, view, " px") + margin;
  }
  if (legend.size() < 2) return;
  draw_legend_row(canvas, {margin, view.box.bottom() - margin}, room, legend, view.zoom);
}

}  // namespace sortie::preview
