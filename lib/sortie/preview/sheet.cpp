#include <algorithm>

#include "sortie/preview/contact_sheet.hpp"
#include "sortie/preview/painter.hpp"
#include "sortie/preview/ticks.hpp"

namespace sortie::preview {

Image sheet(Playback& playback, const PictureOptions& options, Progress& progress) {
  const Setting& setting = playback.setting();
  const TickRange range = chosen_ticks(playback, options);
  const View view = field_view(playback, options, progress);

  // Nothing has fired at tick 0, so the frames start one interval in unless --from names a tick.
  const std::int64_t skipped = options.from || range.steps() == 0 ? 0 : 1;
  const std::int64_t most = range.steps() / options.every.value_or(1) + 1 - skipped;
  const std::int64_t frames =
      std::max<std::int64_t>(1, std::min(options.frames.value_or(options.every ? most : 6), most));
  const auto tick_of = [&](std::int64_t frame) {
    const std::int64_t intervals = frames - 1 + skipped;
    if (options.every) return std::min(range.to, range.from + (frame + skipped) * *options.every);
    return range.from + (intervals == 0 ? 0 : range.steps() * (frame + skipped) / intervals);
  };

  ContactSheet page({.cells = frames,
                     .cell_width = static_cast<int>(view.box.width),
                     .cell_height = static_cast<int>(view.box.height),
                     .caption_lines = options.bare ? 0 : 1,
                     .title = options.bare ? "" : setting.title,
                     .zoom = view.zoom});
  const Image ground = backdrop(view, setting, options.bare);
  Inks inks(setting);
  for (std::int64_t i = 0; i < frames; ++i) {
    advance_to(playback, tick_of(i), progress);
    Image cell = ground;
    Canvas canvas(cell);
    const Frame frame = playback.frame({.marks = true});
    inks.see(frame);
    paint_glow(canvas, view, setting, inks, frame);
    paint_frame(canvas, view, setting, inks, frame);
    page.place(i, cell, tick_caption(playback.tick(), setting), census_caption(playback));
  }
  page.add_legend(inks.legend());
  return page.take();
}

}  // namespace sortie::preview
