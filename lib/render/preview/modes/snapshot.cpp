#include "render/preview/captions.hpp"
#include "render/preview/painter.hpp"
#include "render/preview/ticks.hpp"

namespace sortie::preview {

Image snapshot(Playback& playback, const PictureOptions& options, Progress& progress) {
  const Setting& setting = playback.setting();
  const TickRange range = chosen_ticks(playback, options);
  const View view = field_view(playback, options, progress);
  const std::int64_t tick = options.tick ? *options.tick
                            : setting.has_bullets
                                ? measure_traffic(playback, range, progress).busiest_tick
                                : range.to;
  advance_to(playback, tick, progress);

  Image image = backdrop(view, setting, options.bare);
  Canvas canvas(image);
  Inks inks(setting);
  const Frame frame = playback.frame({.marks = true});
  inks.see(frame);
  paint_glow(canvas, view, setting, inks, frame);
  paint_frame(canvas, view, setting, inks, frame);
  if (options.bare) return image;
  draw_header(canvas, view, title_caption(setting, options),
              "tick " + std::to_string(tick) + " · " + census_caption(playback));
  draw_footer(canvas, view, setting, inks.legend());
  return image;
}

}  // namespace sortie::preview
