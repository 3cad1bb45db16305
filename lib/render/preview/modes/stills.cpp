#include <fmt/core.h>

#include <algorithm>

#include "render/preview/captions.hpp"
#include "render/preview/modes/heat_grid.hpp"
#include "render/preview/modes/paths.hpp"
#include "render/preview/painter.hpp"
#include "render/preview/ticks.hpp"

namespace sortie::preview {
namespace {

/// At the top, which matters least to a shooter's player.
void draw_heat_key(Canvas& canvas, const View& view, const HeatGrid& grid, bool deadly) {
  const double zoom = view.zoom;
  const bool beside_title = view.box.width >= 352 * zoom;
  const Rect plate{view.box.right() - 174 * zoom,
                   beside_title ? 6 * zoom : view.box.height - 54 * zoom, 168 * zoom, 48 * zoom};
  if (plate.x < 0 || plate.y < 0) return;
  draw_plate(canvas, plate, zoom);
  canvas.text({plate.x + 7 * zoom, plate.y + 14 * zoom},
              deadly ? "share of ticks deadly" : "share of ticks occupied",
              {theme::small(zoom), theme::kText});
  draw_heat_bar(canvas, {plate.x + 7 * zoom, plate.y + 20 * zoom}, plate.width - 14 * zoom, grid,
                deadly ? "safe" : "never", zoom);
}

}  // namespace

Image snapshot(Run& run, const PictureOptions& options, Progress& progress) {
  const RunInfo& info = run.info();
  const TickRange range = chosen_ticks(run, options);
  const View view = field_view(run, options, progress);
  const std::int64_t tick = options.tick       ? *options.tick
                            : info.has_bullets ? measure_traffic(run, range, progress).busiest_tick
                                               : range.to;
  advance_to(run, tick, progress);

  Image image = backdrop(view, info, options.bare);
  Canvas canvas(image);
  Inks inks(info);
  const Frame frame = run.frame({.marks = true});
  inks.see(frame);
  paint_glow(canvas, view, info, inks, frame);
  paint_frame(canvas, view, info, inks, frame);
  if (options.bare) return image;
  draw_header(canvas, view, title_caption(info, options),
              "tick " + std::to_string(tick) + " · " + census_caption(run));
  draw_footer(canvas, view, info, inks.legend());
  return image;
}

Image trails(Run& run, const PictureOptions& options, Progress& progress) {
  const RunInfo& info = run.info();
  const TickRange range = chosen_ticks(run, options);
  const View view = field_view(run, options, progress);
  Image image = backdrop(view, info, options.bare);
  Canvas canvas(image);
  Inks inks(info);
  paint_paths(canvas, view, run, range, PathStyle::trails, inks, progress);
  if (options.bare) return image;
  draw_header(canvas, view, title_caption(info, options), ticks_caption(range));
  draw_footer(canvas, view, info, inks.legend());
  return image;
}

Image heatmap(Run& run, const PictureOptions& options, Progress& progress) {
  const RunInfo& info = run.info();
  const TickRange range = chosen_ticks(run, options);
  const View view = field_view(run, options, progress);
  const HeatGrid grid(run, view, range, progress);
  Image image = view.blank_image();
  Canvas canvas(image);
  grid.paint(image, 1);
  paint_scenery(canvas, view, info);
  if (options.bare) return image;

  paint_landmarks(canvas, view, info, run.frame({.marks = true}));
  View left = view;
  if (view.box.width >= 352 * view.zoom)
    left.box.width = std::min(view.box.width - 174 * view.zoom, 340 * view.zoom);
  std::string detail = ticks_caption(range);
  if (info.has_bullets) {
    const double safe = grid.safe_share() * 100;
    detail += safe > 0 && safe < 1 ? " · <1% safe" : fmt::format(" · {:.0f}% safe", safe);
  }
  draw_header(canvas, left, title_caption(info, options), detail);
  draw_heat_key(canvas, view, grid, info.has_bullets);
  draw_footer(canvas, view, info, {});
  return image;
}

}  // namespace sortie::preview
