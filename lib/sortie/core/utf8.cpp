#include "sortie/core/utf8.hpp"

#include <algorithm>
#include <cwchar>
#include <locale>

namespace sortie {

std::size_t count_characters(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), continues_character);
}

std::size_t valid_utf8_size(std::string_view bytes) {
  using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const auto* begin = reinterpret_cast<const char8_t*>(bytes.data());
  std::mbstate_t state{};
  return std::use_facet<Decoder>(std::locale::classic())
      .length(state, begin, begin + bytes.size(), bytes.size());
}

}  // namespace sortie
