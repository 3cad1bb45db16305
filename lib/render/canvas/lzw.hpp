#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace sortie::canvas {

/// The compression of a GIF's pixels. It reuses its tables, so each thread needs its own.
class LzwEncoder {
 public:
  /// Pixels are less than `transparent`, which stands for "as in the frame before".
  explicit LzwEncoder(std::uint8_t transparent);

  /// What the format calls the minimum code size.
  [[nodiscard]] int symbol_bits() const { return symbol_bits_; }

  /// The packed codes, which last until the next call. A pixel that is the same in `before`, which
  /// may be empty, is written as itself or as transparent, whichever gives the longer phrase.
  std::string_view encode(std::span<const std::uint8_t> before,
                          std::span<const std::uint8_t> pixels);

 private:
  /// The pixels that one code stands for.
  struct Phrase {
    unsigned node = 0;  ///< Its code plus one, which leaves 0 for no phrase.
    unsigned first_symbol = 0;
    std::size_t end = 0;
  };

  /// The node of the phrase that is `node`'s and then `symbol`.
  std::uint16_t& extension(unsigned node, unsigned symbol);
  Phrase phrase_after(const Phrase& previous, std::span<const std::uint8_t> before,
                      std::span<const std::uint8_t> pixels);
  void forget_phrases();

  std::uint8_t transparent_;
  int symbol_bits_;
  unsigned clear_code_;
  unsigned next_code_ = 0;
  /// By symbol first, so that a long run of one symbol stays in the cache.
  std::vector<std::uint16_t> extensions_;
  std::vector<std::uint16_t*> learnt_;  ///< The extensions that are not 0.
  std::vector<char> packed_;            ///< The codes, lowest bit first.
};

}  // namespace sortie::canvas
