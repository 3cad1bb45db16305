#include "render/canvas/gif.hpp"

#include <cgif.h>

#include <algorithm>
#include <exception>
#include <new>
#include <utility>
#include <vector>

namespace sortie::canvas {

struct GifWriter::State {
  static constexpr int kMemoBits = 16;

  Writer& out;
  std::vector<Color> palette;
  CGIF* gif = nullptr;
  std::exception_ptr failure;  ///< Held here while cgif's C code is on the stack.
  bool abandoned = false;
  std::vector<std::uint8_t> indices;
  /// Colours seen before, by a hash of each: 0xRRGGBB above its index in the palette.
  std::vector<std::uint32_t> memo;

  [[nodiscard]] std::uint8_t nearest(Color color) const {
    const auto distance = [color](Color other) {
      const int r = color.r - other.r;
      const int g = color.g - other.g;
      const int b = color.b - other.b;
      return 3 * r * r + 4 * g * g + 2 * b * b;
    };
    const auto best = std::min_element(palette.begin(), palette.end(),
                                       [&](Color a, Color b) { return distance(a) < distance(b); });
    return static_cast<std::uint8_t>(best - palette.begin());
  }

  std::uint8_t index_of(Color color) {
    const std::uint32_t code = color.r << 16U | color.g << 8U | color.b;
    std::uint32_t& entry = memo[code * 0x9e3779b1U >> (32 - kMemoBits)];
    if (entry >> 8 != code) entry = code << 8 | nearest(color);
    return static_cast<std::uint8_t>(entry);
  }

  static int write(void* context, const std::uint8_t* bytes, std::size_t count) {
    State& state = *static_cast<State*>(context);
    if (state.abandoned || state.failure) return 0;
    try {
      state.out.write({reinterpret_cast<const char*>(bytes), count});
    } catch (...) {
      state.failure = std::current_exception();
    }
    return 0;
  }

  void check(bool done) const {
    if (failure) std::rethrow_exception(failure);
    if (!done) throw std::bad_alloc();
  }

  ~State() {
    abandoned = true;
    if (gif != nullptr) cgif_close(gif);
  }
};

GifWriter::GifWriter(Writer& out, int width, int height, std::span<const Color> palette)
    : state_(new State{out, {palette.begin(), palette.end()}}) {
  state_->memo.assign(1 << State::kMemoBits, state_->nearest(rgb(0)));
  std::vector<std::uint8_t> table;
  for (const Color color : palette) table.insert(table.end(), {color.r, color.g, color.b});
  CGIF_Config config{};
  config.pGlobalPalette = table.data();
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.width = static_cast<std::uint16_t>(width);
  config.height = static_cast<std::uint16_t>(height);
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.size());
  config.numLoops = CGIF_INFINITE_LOOP;
  config.pWriteFn = State::write;
  config.pContext = state_.get();
  state_->gif = cgif_newgif(&config);
  state_->check(state_->gif != nullptr);
}

GifWriter::~GifWriter() = default;

void GifWriter::add(const Image& frame, int hundredths) {
  const std::span<const Color> pixels = frame.pixels();
  state_->indices.resize(pixels.size());
  std::transform(pixels.begin(), pixels.end(), state_->indices.begin(),
                 [&state = *state_](Color color) { return state.index_of(color); });
  CGIF_FrameConfig config{};
  config.pImageData = state_->indices.data();
  config.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
  config.delay = static_cast<std::uint16_t>(hundredths);
  state_->check(cgif_addframe(state_->gif, &config) == CGIF_OK);
}

void GifWriter::finish() {
  state_->check(cgif_close(std::exchange(state_->gif, nullptr)) == CGIF_OK);
}

}  // namespace sortie::canvas
