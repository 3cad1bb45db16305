#include "render/canvas/lzw.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace sortie::canvas {
namespace {

constexpr unsigned kCodes = 4096;
constexpr std::size_t kNodes = kCodes + 1;

}  // namespace

LzwEncoder::LzwEncoder(std::uint8_t transparent)
    : transparent_(transparent),
      symbol_bits_(std::max<int>(2, std::bit_width(transparent))),
      clear_code_(1U << symbol_bits_),
      extensions_((transparent + std::size_t{1}) * kNodes) {}

inline std::uint16_t& LzwEncoder::extension(unsigned node, unsigned symbol) {
  return extensions_[symbol * kNodes + node];
}

void LzwEncoder::forget_phrases() {
  for (std::uint16_t* each : learnt_) *each = 0;
  learnt_.clear();
  next_code_ = clear_code_ + 2;
}

inline LzwEncoder::Phrase LzwEncoder::phrase_after(const Phrase& previous,
                                                   std::span<const std::uint8_t> before,
                                                   std::span<const std::uint8_t> pixels) {
  // With no frame before, both ways of writing a pixel are the same.
  const unsigned may_skip = before.empty() ? 0 : 255;
  if (before.empty()) before = pixels;
  const auto as_change = [&, same = unsigned{transparent_}](std::size_t at) {
    // A mask, because a branch would be mispredicted at every edge.
    return pixels[at] ^ ((pixels[at] ^ same) & may_skip * (pixels[at] == before[at]));
  };
  // A phrase that starts as the previous one did may use the very code that it teaches the decoder.
  std::uint16_t& newest = extension(previous.node, previous.first_symbol);
  const std::uint16_t known = newest;
  if (known == 0 && previous.node != 0) newest = static_cast<std::uint16_t>(next_code_ + 1);

  // Both ways are followed side by side. One that has failed stays at node 0.
  const std::size_t begin = previous.end;
  unsigned plain = pixels[begin] + 1U;
  unsigned change = as_change(begin) + 1;
  std::size_t end = begin + 1;
  for (; end < pixels.size(); ++end) {
    const unsigned longer_plain = extension(plain, pixels[end]);
    const unsigned longer_change = extension(change, as_change(end));
    if ((longer_plain | longer_change) == 0) break;
    plain = longer_plain;
    change = longer_change;
  }
  newest = known;
  return change != 0 ? Phrase{change, as_change(begin), end} : Phrase{plain, pixels[begin], end};
}

std::string_view LzwEncoder::encode(std::span<const std::uint8_t> before,
                                    std::span<const std::uint8_t> pixels) {
  // A pixel takes at most one code of twelve bits, and clear codes are rare.
  packed_.resize(std::max(packed_.size(), 2 * pixels.size() + 16));
  char* next_byte = packed_.data();
  std::uint32_t pending = 0;
  unsigned pending_bits = 0;
  // Each code is as wide as the one that the decoder will learn next. Bytes that are not yet full
  // are written too, because a branch would often be mispredicted.
  const auto put = [&](std::uint32_t code) {
    pending |= code << pending_bits;
    pending_bits += std::bit_width(std::min(next_code_, kCodes - 1));
    static_assert(std::endian::native == std::endian::little);
    std::memcpy(next_byte, &pending, sizeof pending);
    next_byte += pending_bits / 8;
    pending >>= pending_bits / 8 * 8;
    pending_bits %= 8;
  };
  forget_phrases();
  put(clear_code_);
  for (Phrase previous; previous.end < pixels.size();) {
    if (next_code_ == kCodes) {
      put(clear_code_);
      forget_phrases();
      previous.node = 0;
    }
    const Phrase phrase = phrase_after(previous, before, pixels);
    put(phrase.node - 1);
    if (previous.node != 0) {
      ++next_code_;
      std::uint16_t& newest = extension(previous.node, phrase.first_symbol);
      if (newest == 0) *learnt_.emplace_back(&newest) = static_cast<std::uint16_t>(next_code_);
    }
    previous = phrase;
  }
  put(clear_code_ + 1);
  return {packed_.data(), next_byte + (pending_bits > 0 ? 1 : 0)};
}

}  // namespace sortie::canvas
