#include "render/preview/captions.hpp"
#include "render/preview/modes/paths.hpp"
#include "render/preview/painter.hpp"
#include "render/preview/ticks.hpp"

namespace sortie::preview {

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

}  // namespace sortie::preview
