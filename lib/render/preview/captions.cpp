#include "render/preview/captions.hpp"

#include "render/preview/scale_marks.hpp"

namespace sortie::preview {
namespace {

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
