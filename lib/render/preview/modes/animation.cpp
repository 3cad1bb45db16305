#include <algorithm>
#include <cstring>
#include <deque>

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
  constexpr std::size_t kRoom = canvas::kMaxGifColors;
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
  // Sites take pictures of up to about 10 MB, which a busy stage fills in a minute at 30 a second.
  const bool is_long = static_cast<double>(range.steps()) > 45 * tick_rate;
  if (!options.every && !options.frames) return at_least(tick_rate / (is_long ? 20 : 30));
  const std::int64_t for_frames = options.frames ? range.steps() / *options.frames + 1 : 1;
  return std::max({at_least(tick_rate / 50), options.every.value_or(1), for_frames});
}

/// One frame of the animation, on its way from the run to the file. A thread works on one at a
/// time.
struct Cel {
  Cel(const Image& ground, std::span<const Color> palette)
      : image(ground),
        matcher(palette),
        encoder(ground.width(), palette.size()),
        indices(ground.pixels().size()) {}

  /// Copies what is drawn of a frame, so that the run can go on.
  void hold(const Frame& borrowed) {
    const auto copy = [](auto& own, auto column) -> decltype(column) {
      own.assign(column.begin(), column.end());
      return own;
    };
    frame.tick = borrowed.tick;
    frame.key = copy(columns.key, borrowed.key);
    frame.x = copy(columns.x, borrowed.x);
    frame.y = copy(columns.y, borrowed.y);
    frame.vx = copy(columns.vx, borrowed.vx);
    frame.vy = copy(columns.vy, borrowed.vy);
    frame.rotation = copy(columns.rotation, borrowed.rotation);
    frame.look = copy(columns.look, borrowed.look);
    frame.marks = copy(columns.marks, borrowed.marks);
    frame.harmless = copy(columns.harmless, borrowed.harmless);
    frame.state = copy(columns.state, borrowed.state);
  }

  FrameColumns columns;
  Frame frame;
  std::vector<LegendEntry> legend;
  Image image;
  Stamps stamps;
  canvas::PaletteMatcher matcher;
  canvas::GifFrameEncoder encoder;
  std::vector<std::uint8_t> indices;
  std::string bytes;
};

/// One for each thread, but few enough that a large picture or a large machine costs little memory.
std::size_t cel_count(const Image& ground, int threads) {
  constexpr std::size_t kMaxCels = 16;
  constexpr std::size_t kMaxPixels = 1 << 25;
  return std::clamp<std::size_t>(kMaxPixels / ground.pixels().size(), 1,
                                 std::min<std::size_t>(threads, kMaxCels));
}

}  // namespace

void animation(Run& run, const PictureOptions& options, Progress& progress, Writer& out) {
  const RunInfo& info = run.info();
  const TickRange range = chosen_ticks(run, options);
  const View view = field_view(run, options, progress);
  const Image ground = backdrop(view, info, options.bare);
  Inks inks(info);
  const std::vector<Color> palette = animation_palette(info, inks);
  const std::int64_t every = ticks_a_frame(options, range, info.tick_rate);

  const auto draw = [&](Cel& cel) {
    std::memcpy(cel.image.pixels().data(), ground.pixels().data(), ground.pixels().size_bytes());
    Canvas canvas(cel.image);
    // No glow: its many shades would add half as much again to the file.
    paint_frame(canvas, view, info, inks, cel.frame, &cel.stamps);
    if (options.bare) return;
    const std::int64_t tick = cel.frame.tick;
    draw_header(canvas, view, title_caption(info, options), "tick " + std::to_string(tick));
    draw_footer(canvas, view, info, cel.legend);
    const double done =
        static_cast<double>(tick - range.from + 1) / static_cast<double>(range.steps() + 1);
    const double height = std::round(2 * view.zoom);
    canvas.box({0, view.box.height - height, std::round(view.box.width * done), height},
               theme::kWall);
  };
  // Each delay makes up for the rounding of those before it, so the whole runs at true speed.
  const auto hundredths_of = [&](std::int64_t tick) {
    const auto clock = [&](std::int64_t at) {
      return std::round(static_cast<double>(at - range.from) * 100 / info.tick_rate);
    };
    return static_cast<int>(
        std::clamp(clock(std::min(tick + every, range.to)) - clock(tick), 2.0, 65535.0));
  };

  std::deque<Cel> cels;
  const std::size_t max_cels = cel_count(ground, options.threads);
  Workers workers(options.threads);
  std::vector<std::uint8_t> last_written;
  out.write(canvas::gif_header(ground.width(), ground.height(), palette));
  const std::int64_t end = std::max(range.to, range.from + 1);
  for (std::int64_t tick = range.from; tick < end;) {
    std::size_t count = 0;
    for (; count < max_cels && tick < end; ++count, tick += every) {
      advance_to(run, tick, progress);
      Cel& cel = count < cels.size() ? cels[count] : cels.emplace_back(ground, palette);
      cel.hold(run.frame({.marks = true}));
      inks.see(cel.frame);
      cel.legend = inks.legend();
    }
    workers.for_each(count, [&](std::size_t index) {
      Cel& cel = cels[index];
      draw(cel);
      cel.matcher.match(cel.image.pixels(), cel.indices);
    });
    workers.for_each(count, [&](std::size_t index) {
      Cel& cel = cels[index];
      cel.bytes = cel.encoder.encode(index == 0 ? last_written : cels[index - 1].indices,
                                     cel.indices, hundredths_of(cel.frame.tick));
    });
    for (std::size_t index = 0; index < count; ++index) out.write(cels[index].bytes);
    last_written = cels[count - 1].indices;
  }
  out.write(canvas::kGifTrailer);
}

}  // namespace sortie::preview
