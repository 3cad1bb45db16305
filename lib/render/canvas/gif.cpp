#include "render/canvas/gif.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace sortie::canvas {
namespace {

constexpr int kMemoBits = 16;

void append_bytes(std::string& out, std::initializer_list<int> bytes) {
  for (const int byte : bytes) out.push_back(static_cast<char>(byte));
}

/// Sixteen bits each, low byte first.
void append_words(std::string& out, std::initializer_list<int> words) {
  for (const int word : words) append_bytes(out, {word, word >> 8});
}

}  // namespace

std::string gif_header(int width, int height, std::span<const Color> palette) {
  // The table's size is a power of two, with room for the transparent index.
  const auto table_bits = static_cast<int>(std::bit_width(palette.size()));
  constexpr int kHasTableOfEightBitColors = 0xf0;
  std::string out = "GIF89a";
  append_words(out, {width, height});
  append_bytes(out, {kHasTableOfEightBitColors | (table_bits - 1), 0, 0});
  for (const Color color : palette) append_bytes(out, {color.r, color.g, color.b});
  out.append(3 * ((std::size_t{1} << table_bits) - palette.size()), '\0');
  out += "\x21\xff\x0bNETSCAPE2.0";
  append_bytes(out, {3, 1, 0, 0, 0});  // Loop for ever.
  return out;
}

GifFrameEncoder::GifFrameEncoder(int width, std::size_t colors)
    : width_(width), transparent_(static_cast<std::uint8_t>(colors)), lzw_(transparent_) {}

std::string GifFrameEncoder::encode(std::span<const std::uint8_t> before,
                                    std::span<const std::uint8_t> frame, int hundredths) {
  const auto rows = [&](std::span<const std::uint8_t> pixels, int first, int count) {
    const auto width = static_cast<std::size_t>(width_);
    return pixels.empty() ? pixels : pixels.subspan(first * width, count * width);
  };
  const auto is_unchanged = [&](int y) {
    return !before.empty() &&
           std::memcmp(rows(before, y, 1).data(), rows(frame, y, 1).data(), width_) == 0;
  };
  // Only the rows from the first change to the last are written, and at least one.
  int top = 0;
  int height = static_cast<int>(frame.size() / width_);
  while (height > 1 && is_unchanged(top + height - 1)) --height;
  while (height > 1 && is_unchanged(top)) ++top, --height;

  constexpr int kStaysShown = 4;
  const int has_transparency = before.empty() ? 0 : 1;
  std::string out = "\x21\xf9\x04";  // How the frame is shown.
  append_bytes(out, {kStaysShown | has_transparency});
  append_words(out, {hundredths});
  append_bytes(out, {transparent_, 0});
  out += ',';  // Where it lies.
  append_words(out, {0, top, width_, height});
  append_bytes(out, {0, lzw_.symbol_bits()});

  const std::string_view codes = lzw_.encode(rows(before, top, height), rows(frame, top, height));
  constexpr std::size_t kMaxBlock = 255;
  out.reserve(out.size() + codes.size() + codes.size() / kMaxBlock + 2);
  for (std::size_t at = 0; at < codes.size(); at += kMaxBlock) {
    out.push_back(static_cast<char>(std::min(kMaxBlock, codes.size() - at)));
    out.append(codes, at, kMaxBlock);
  }
  out.push_back('\0');
  return out;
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
