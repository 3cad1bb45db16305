#include "formats/source/utf8.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <cwchar>
#include <locale>

namespace sortie {

std::size_t count_characters(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), continues_character);
}

void append_utf8(std::string& text, char32_t point) {
  if (point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff)) point = 0xfffd;
  const std::size_t more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> kLeads{0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(kLeads[more] | point >> (6 * more));
  for (std::size_t left = more; left-- > 0;)
    text += static_cast<char>(0x80 | (point >> (6 * left) & 0x3f));
}

std::size_t valid_utf8_size(std::string_view bytes) {
  // Most input is all ASCII, and the decoder would take a third of the time of a `diff`.
  std::size_t ascii = 0;
  for (std::array<std::uint64_t, 4> words{}; ascii + sizeof words <= bytes.size();
       ascii += sizeof words) {
    std::memcpy(words.data(), bytes.data() + ascii, sizeof words);
    if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) != 0) break;
  }
  bytes.remove_prefix(ascii);
  using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const auto* begin = reinterpret_cast<const char8_t*>(bytes.data());
  std::mbstate_t state{};
  return ascii + std::use_facet<Decoder>(std::locale::classic())
                     .length(state, begin, begin + bytes.size(), bytes.size());
}

}  // namespace sortie
