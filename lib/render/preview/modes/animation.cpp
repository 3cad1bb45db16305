#include <algorithm>

#include "render/canvas/gif.hpp"
#include "render/preview/captions.hpp"
#include "render/preview/painter.hpp"
#include "render/preview/ticks.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::preview {
namespace {

/// Every pixel is some ink part way over the ground, so the palette is a ramp for each ink. It is
/// known before the first frame, which lets the file stream and keeps colours from flickering.
std::vector<Color> animation_palette(const RunInfo& info, const Inks& inks) {
  constexpr std::size_t kRoom = canvas::GifWriter::kMaxColors;
  std::vector<Color> palette{theme::kGround, theme::kGrid,  theme::kPaper,
                             theme::kRule,   theme::kMuted, theme::kWall,
                             theme::kSlot,   theme::kLock,  theme::kIntent};
  std::vector<Color> ramps{theme::kText, info.has_bullets ? theme::kPlayer : theme::kWall};
  for (const Color ink : inks.all()) {
    if (palette.size() + ramps.size() == kRoom) break;
    if (std::find(ramps.begin(), ramps.end(), ink) == ramps.end()) ramps.push_back(ink);
  }
  const std::size_t shades = std::min<std::size_t>((kRoom - palette.size()) / ramps.size(), 8);
  for (const Color ink : ramps) {
    const std::size_t steps = shades > 4 ? shades - 1 : shades;
    if (steps < shades) palette.push_back(mixed(ink, theme::kText, 0.55));
    for (std::size_t i = 1; i <= steps; ++i) {
      const double share = static_cast<double>(i) / static_cast<double>(steps);
      palette.push_back(mixed(theme::kGround, ink, share * (0.5 + 0.5 * share)));
    }
  }
  return palette;
}

/// Browsers show at most 50 frames a second.
std::int64_t ticks_a_frame(const PictureOptions& options, TickRange range, double tick_rate) {
  const auto at_least = [](double ticks) {
    return static_cast<std::int64_t>(std::clamp(std::ceil(ticks), 1.0, 1e9));
  };
  std::int64_t asked = at_least(tick_rate / 30);
  if (options.frames) asked = (range.steps() + *options.frames) / *options.frames;
  return std::max(options.every.value_or(asked), at_least(tick_rate / 50));
}

/// Some rows of every frame, which one thread draws.
struct BandPainter {
  std::size_t first_pixel = 0;
  std::size_t pixels = 0;
  Canvas canvas;
  canvas::PaletteMatcher matcher;
};

std::vector<BandPainter> band_painters(Image& image, std::span<const Color> palette, int threads) {
  // Every band looks at every bullet, and with more than these the encoder is the slower part.
  constexpr int kMaxBands = 8;
  const int count = std::min(threads, kMaxBands);
  const auto width = static_cast<std::size_t>(image.width());
  std::vector<BandPainter> painters;
  for (int i = 0; i < count; ++i) {
    const canvas::Band band{image.height() * i / count, image.height() * (i + 1) / count};
    painters.push_back({band.top * width, (band.bottom - band.top) * width, Canvas(image, band),
                        canvas::PaletteMatcher(palette)});
  }
  return painters;
}

}  // namespace

void animation(Run& run, const PictureOptions& options, Progress& progress, Writer& out) {
  const RunInfo& info = run.info();
  const TickRange range = chosen_ticks(run, options);
  const View view = field_view(run, options, progress);
  const Image ground = backdrop(view, info, options.bare);
  Inks inks(info);
  const std::vector<Color> palette = animation_palette(info, inks);
  canvas::GifWriter gif(out, ground.width(), ground.height(), palette);

  // Each delay makes up for the rounding of those before it, so the whole runs at true speed.
  const auto hundredths_at = [&](std::int64_t tick) {
    return std::round(static_cast<double>(tick - range.from) * 100 / info.tick_rate);
  };
  const std::int64_t every = ticks_a_frame(options, range, info.tick_rate);
  Image image = ground;
  std::vector<BandPainter> painters = band_painters(image, palette, options.threads);
  Workers workers(std::min(options.threads, static_cast<int>(painters.size()) + 1));
  std::vector<std::uint8_t> drawing(image.pixels().size()), drawn(drawing.size());
  int hundredths = 0;  // For which `drawn` is shown.
  for (std::int64_t tick = range.from; tick < range.to || tick == range.from; tick += every) {
    advance_to(run, tick, progress);
    const Frame frame = run.frame({.marks = true});
    inks.see(frame);
    const auto draw = [&](Canvas& canvas) {
      // No glow: its many shades would add half as much again to the file.
      paint_frame(canvas, view, info, inks, frame);
      if (options.bare) return;
      draw_header(canvas, view, title_caption(info, options), "tick " + std::to_string(tick));
      draw_footer(canvas, view, info, inks.legend());
      const double done =
          static_cast<double>(tick - range.from + 1) / static_cast<double>(range.steps() + 1);
      const double height = std::round(2 * view.zoom);
      canvas.box({0, view.box.height - height, std::round(view.box.width * done), height},
                 theme::kWall);
    };
    // The first task encodes the frame before, while the others draw this one.
    workers.for_each(1 + painters.size(), [&](std::size_t task) {
      if (task == 0) return tick > range.from ? gif.add(drawn, hundredths) : void();
      BandPainter& band = painters[task - 1];
      const std::span<Color> pixels = image.pixels().subspan(band.first_pixel, band.pixels);
      std::ranges::copy(ground.pixels().subspan(band.first_pixel, band.pixels), pixels.begin());
      draw(band.canvas);
      band.matcher.match(pixels, std::span(drawing).subspan(band.first_pixel, band.pixels));
    });
    drawing.swap(drawn);
    const double delay = hundredths_at(std::min(tick + every, range.to)) - hundredths_at(tick);
    hundredths = static_cast<int>(std::clamp(delay, 2.0, 65535.0));
  }
  gif.add(drawn, hundredths);
  gif.finish();
}

}  // namespace sortie::preview
