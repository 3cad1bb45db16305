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
