#include "render/canvas/gif.hpp"

#include <cgif.h>

#include <algorithm>
#include <bit>
#include <exception>
#include <new>
#include <utility>
#include <vector>

namespace sortie::canvas {
namespace {

constexpr int kMemoBits = 16;

}  // namespace

struct GifWriter::State {
  Writer& out;
  CGIF* gif = nullptr;
  std::exception_ptr failure;  ///< Held here while cgif's C code is on the stack.
  bool abandoned = false;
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
    : state_(new State{out}) {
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

void GifWriter::add(std::span<const std::uint8_t> indices, int hundredths) {
  CGIF_FrameConfig config{};
  config.pImageData = const_cast<std::uint8_t*>(indices.data());  // It only copies them.
  config.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
  config.delay = static_cast<std::uint16_t>(hundredths);
  state_->check(cgif_addframe(state_->gif, &config) == CGIF_OK);
}

void GifWriter::finish() {
  state_->check(cgif_close(std::exchange(state_->gif, nullptr)) == CGIF_OK);
}

PaletteMatcher::PaletteMatcher(std::span<const Color> palette)
    : palette_(palette), memo_(1 << kMemoBits, nearest(rgb(0))) {}

std::uint8_t PaletteMatcher::nearest(Color color) const {
  const auto distance = [color](Color other) {
    const int r = color.r - other.r;
    const int g = color.g - other.g;
    const int b = color.b - other.b;
    return 3 * r * r + 4 * g * g + 2 * b * b;
  };
  return static_cast<std::uint8_t>(std::ranges::min_element(palette_, {}, distance) -
                                   palette_.begin());
}

void PaletteMatcher::match(std::span<const Color> pixels, std::span<std::uint8_t> indices) {
  static_assert(std::endian::native == std::endian::little);
  std::uint32_t* const memo = memo_.data();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const std::uint32_t channels = std::bit_cast<std::uint32_t>(pixels[i]) << 8;
    std::uint32_t& entry = memo[channels * 0x9e3779b1U >> (32 - kMemoBits)];
    if ((entry ^ channels) > 255) entry = channels | nearest(pixels[i]);
    indices[i] = static_cast<std::uint8_t>(entry);
  }
}

}  // namespace sortie::canvas
