// A picture with one pixel for each cell.

#include <algorithm>

#include "formats/image/png.hpp"
#include "load/level/grids/bare_grid.hpp"

namespace sortie::level {
namespace {

class PngLevel final : public BareGrid {
 public:
  explicit PngLevel(const LevelFile& file) : BareGrid(file), invert_(file.options.invert) {}

  [[nodiscard]] std::string_view description() const override { return "a PNG mask"; }

  // Opaque pixels are solid if the picture has transparency, and dark ones if it has none.
  Cells read(std::size_t) override {
    require_within_limit(0, stated_pixels(), {});
    const Image image = canvas::decode_png(source_.bytes(), source_.name());
    const auto clear = [](canvas::Color c) { return c.a < 128; };
    const auto dark = [](canvas::Color c) { return 299 * c.r + 587 * c.g + 114 * c.b < 128'000; };
    const bool has_clear = std::any_of(image.pixels().begin(), image.pixels().end(), clear);
    Cells cells;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const canvas::Color color = image.at(x, y);
        if ((has_clear ? !clear(color) : dark(color)) != invert_) cells.push_back({{x, y}, {}});
      }
    }
    return cells;
  }

 private:
  /// From the header, so that a huge picture is refused before it is unpacked.
  [[nodiscard]] std::int64_t stated_pixels() const {
    const std::string_view bytes = source_.bytes();
    if (!canvas::is_png(bytes) || bytes.size() < 24) return 0;
    const auto side = [bytes](std::size_t at) {
      std::int64_t value = 0;
      for (const char c : bytes.substr(at, 4)) value = value << 8 | static_cast<unsigned char>(c);
      return std::min<std::int64_t>(value, kMaxCoordinate);
    };
    return side(16) * side(20);
  }

  bool invert_;
};

}  // namespace

Format png_format() {
  return {.extensions = {".png"},
          .claim = Claim::when_asked,
          .recognises = [](const Source& source,
                           const Node&) { return canvas::is_png(source.bytes()); },
          .open = open_as<PngLevel>};
}

}  // namespace sortie::level
