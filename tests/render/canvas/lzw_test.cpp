#include "render/canvas/lzw.hpp"

#include <catch2/catch.hpp>

#include "sortie/core/random.hpp"

namespace sortie::canvas {
namespace {

using Symbols = std::vector<std::uint8_t>;

/// By appendix F of the GIF89a specification. Throws for a code or a byte that is not there.
Symbols lzw_decoded(std::string_view bytes, int symbol_bits) {
  const std::size_t clear = std::size_t{1} << symbol_bits;
  std::vector<Symbols> table(clear + 2);
  for (std::size_t code = 0; code < clear; ++code) table[code] = {static_cast<std::uint8_t>(code)};
  Symbols all;
  Symbols previous;
  int width = symbol_bits + 1;
  for (std::size_t bit = 0;;) {
    std::size_t code = 0;
    for (int i = 0; i < width; ++i, ++bit)
      code |= std::size_t{static_cast<std::uint8_t>(bytes.at(bit / 8)) >> bit % 8 & 1U} << i;
    if (code == clear + 1) {
      CHECK((bit + 7) / 8 == bytes.size());
      return all;
    }
    if (code == clear) {
      table.resize(clear + 2);
      previous.clear();
      width = symbol_bits + 1;
      continue;
    }
    if (!previous.empty()) {
      previous.push_back(code == table.size() ? previous.front() : table.at(code).front());
      table.push_back(previous);
      if (table.size() == std::size_t{1} << width && width < 12) ++width;
    }
    previous = table.at(code);
    all.insert(all.end(), previous.begin(), previous.end());
  }
}

TEST_CASE("LZW codes decode to their pixels, with or without a frame before") {
  Random random(5);
  for (const int colors : {1, 3, 4, 73, 255}) {
    const auto transparent = static_cast<std::uint8_t>(colors);
    LzwEncoder encoder(transparent);
    // The short ones end at each early change in the width of a code, and the long fill the table.
    for (std::size_t round = 1; round <= 306; ++round) {
      Symbols before(round <= 300 ? round : 30000);
      Symbols pixels(before.size());
      const unsigned run = 1 + round % 3 * 4;
      for (Symbols* frame : {&before, &pixels}) {
        std::uint8_t color = 0;
        for (std::uint8_t& pixel : *frame) {
          if (random.next() % run == 0) color = static_cast<std::uint8_t>(random.next() % colors);
          pixel = color;
        }
      }
      REQUIRE(lzw_decoded(encoder.encode({}, pixels), encoder.symbol_bits()) == pixels);

      for (std::size_t at = 0; at < pixels.size(); ++at) {
        if (at / 7 % 2 == 0) before[at] = pixels[at];
      }
      Symbols shown = lzw_decoded(encoder.encode(before, pixels), encoder.symbol_bits());
      for (std::size_t at = 0; at < shown.size(); ++at) {
        if (shown[at] == transparent) shown[at] = before.at(at);
      }
      REQUIRE(shown == pixels);
    }
  }
}

TEST_CASE("pixels that have not changed cost no more than a run of one colour") {
  Random random(6);
  Symbols noise(5050);
  for (std::uint8_t& pixel : noise) pixel = static_cast<std::uint8_t>(random.next() % 255);
  // Runs of 1 to 100 pixels, a code to clear and one to end, at nine bits each.
  CHECK(LzwEncoder(255).encode(noise, noise).size() == (102 * 9 + 7) / 8);
}

}  // namespace
}  // namespace sortie::canvas
