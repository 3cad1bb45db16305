// A level drawn in a text editor.

#include "formats/source/text.hpp"
#include "formats/source/utf8.hpp"
#include "load/level/codes.hpp"
#include "load/level/grids/bare_grid.hpp"

namespace sortie::level {
namespace {

class TextLevel final : public BareGrid {
 public:
  using BareGrid::BareGrid;

  [[nodiscard]] std::string_view description() const override { return "a text grid"; }

  Cells read(std::size_t) override {
    require_utf8(source_);
    const std::string_view text = source_.bytes();
    Cells cells;
    Point at;
    for (std::size_t i = source_.text_begin(); i < text.size(); ++i) {
      if (text.substr(i, 2) == "\r\n") continue;
      if (text[i] == '\n' || text[i] == '\r') {
        at = {0, at.y + 1};
        continue;
      }
      if (text[i] == '#') {
        add(cells, {at, {}});
      } else if (text[i] != '.' && text[i] != ' ') {
        std::size_t end = i + 1;
        while (end < text.size() && continues_character(text[end])) ++end;
        fail(code::kLayerData, source_.span(i, end),
             in_quotes(text.substr(i, end - i)) + " is not a cell",
             "# is solid, and a dot or a space is open");
      }
      ++at.x;
    }
    return cells;
  }
};

bool is_drawn_grid(const Source& source, const Node&) {
  const std::string_view text = source.bytes().substr(source.text_begin());
  return text.find_first_not_of("#. \r\n") == std::string_view::npos &&
         text.find('#') != std::string_view::npos;
}

}  // namespace

Format text_format() {
  return {.extensions = {".txt"},
          .claim = Claim::by_content,
          .recognises = is_drawn_grid,
          .open = open_as<TextLevel>};
}

}  // namespace sortie::level
