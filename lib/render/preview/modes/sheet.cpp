#include <fmt/core.h>

#include <algorithm>

#include "render/preview/modes/contact_sheet.hpp"
#include "render/preview/painter.hpp"
#include "render/preview/ticks.hpp"

namespace sortie::preview {

namespace {

/// Evenly spaced. Runs start and often end empty, so the first and last tick are left out unless
/// the user names them.
class SheetTicks {
 public:
  SheetTicks(TickRange range, const PictureOptions& options)
      : range_(range),
        every_(options.every),
        centered_(!options.from && !options.to),
        skipped_(options.from || range.steps() == 0 ? 0 : 1) {
    const std::int64_t max = range.steps() / every_.value_or(1) + 1 - skipped_;
    count_ = std::max<std::int64_t>(1, std::min(options.frames.value_or(every_ ? max : 6), max));
  }

  [[nodiscard]] std::int64_t count() const { return count_; }

  [[nodiscard]] std::int64_t at(std::int64_t frame) const {
    if (every_) return std::min(range_.to, range_.from + (frame + skipped_) * *every_);
    if (centered_) return range_.to - range_.steps() * (2 * (count_ - frame) - 1) / (2 * count_);
    return range_.from +
           range_.steps() * (frame + skipped_) / std::max<std::int64_t>(1, count_ - 1 + skipped_);
  }

 private:
  TickRange range_;
  std::optional<std::int64_t> every_;
  bool centered_;
  std::int64_t skipped_;
  std::int64_t count_ = 1;
};

/// "tick 90 · 1.5 s", and the verse if there is one.
std::string moment_caption(std::int64_t tick, const RunInfo& info) {
  std::string verse;
  for (const Verse& each : info.verses) {
    if (each.tick < tick) verse = " · " + verse_caption(verse_label(info, each));
  }
  return fmt::format("tick {} · {:.1f} s{}", tick, static_cast<double>(tick) / info.tick_rate,
                     verse);
}

}  // namespace

Image sheet(Run& run, const PictureOptions& options, Progress& progress) {
  const RunInfo& info = run.info();
  const SheetTicks ticks(chosen_ticks(run, options), options);
  const View view = field_view(run, options, progress);
  ContactSheet page({.cells = ticks.count(),
                     .cell_width = static_cast<int>(view.box.width),
                     .cell_height = static_cast<int>(view.box.height),
                     .caption_lines = options.bare ? 0 : 1,
                     .title = options.bare ? "" : info.title,
                     .zoom = view.zoom,
                     .file = options.file});
  const Image ground = backdrop(view, info, options.bare);
  Inks inks(info);
  for (std::int64_t i = 0; i < ticks.count(); ++i) {
    advance_to(run, ticks.at(i), progress);
    Image cell = ground;
    Canvas canvas(cell);
    const Frame frame = run.frame({.marks = true});
    inks.see(frame);
    paint_glow(canvas, view, info, inks, frame);
    paint_frame(canvas, view, info, inks, frame);
    page.place(i, cell, moment_caption(run.tick(), info), census_caption(run));
  }
  page.add_legend(inks.legend());
  return page.take();
}

}  // namespace sortie::preview
