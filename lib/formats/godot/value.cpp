#include <algorithm>
#include <charconv>

#include "formats/godot/scanner.hpp"
#include "formats/godot/text.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "formats/source/utf8.hpp"

namespace sortie {
namespace {

/// Godot's strings are JSON's, but may hold raw line ends and escape any character.
Node godot_string(Files& files, Span quoted, Span whole) {
  const std::string_view raw = quoted.text().substr(1, quoted.text().size() - 2);
  if (raw.find('\\') == std::string_view::npos) return Node::make_string(raw, whole);
  std::string text;
  for (std::size_t i = 0; i < raw.size(); ++i) {
    if (raw[i] != '\\') {
      text += raw[i];
    } else if (raw[i + 1] == 'u' || raw[i + 1] == 'U') {
      const std::size_t length = append_godot_code_point(text, raw, i);
      if (length == 0) {
        const std::size_t at = quoted.begin + 1 + i;
        fail(code::kSyntax, quoted.source->span(at, at + 2), "this escape lacks its hex digits",
             R"(write a backslash as \\, or use / in a path)");
      }
      i += length - 1;
    } else {
      const std::size_t known = std::string_view("bfnrt").find(raw[++i]);
      text += known == std::string_view::npos ? raw[i] : "\b\f\n\r\t"[known];
    }
  }
  return Node::make_string(keep_text(files, text), whole);
}

/// The values inside a pair of brackets. Those of a dictionary get their keys.
std::vector<Node> godot_items(Files& files, Span inside, bool keyed) {
  std::vector<Node> items;
  GodotScanner in(inside);
  for (in.skip_space(); !in.done(); in.skip_space()) {
    Node item = godot_value(files, in.value());
    if (keyed) {
      in.expect(':');
      item = godot_value(files, in.value()).with_key(item.text(item.span().text()), item.span());
    }
    items.push_back(item);
    if (!in.take(',') && !in.done()) in.fail_here("a comma");
  }
  return items;
}

Node godot_constructed(Files& files, std::string_view type, Span value) {
  const Span arguments = godot_arguments(value);
  if (arguments.source == nullptr || type == "Object")
    return Node::make_string(value.text(), value);
  const std::vector<Node> items = godot_items(files, arguments, false);
  if (type.ends_with("Resource") && items.size() == 1) {
    return items[0].is_number() ? Node::make_number(items[0].number(), value)
                                : Node::make_string(items[0].text(), value);
  }
  const bool wraps =
      type == "NodePath" || type == "StringName" || type == "Array" || type == "Dictionary";
  return wraps && items.size() == 1 ? items[0] : Node::make_list(files, items, value);
}

}  // namespace

Node godot_value(Files& files, Span value) {
  const std::string_view text = value.text();
  const Source& source = *value.source;
  if (text.back() == '"') {
    return godot_string(files, source.span(value.begin + text.find('"'), value.end), value);
  }
  const Span inside = source.span(value.begin + 1, value.end - 1);
  if (text[0] == '[') return Node::make_list(files, godot_items(files, inside, false), value);
  if (text[0] == '{') return Node::make_object(files, godot_items(files, inside, true), value);
  if (text == "true" || text == "false") return Node::make_boolean(text == "true", value);
  if (text == "null") return Node::make_null(value);
  if (const auto number = parse_number(text)) return Node::make_number(*number, value);
  return godot_constructed(files, text.substr(0, text.find_first_of("[( \t")), value);
}

Node godot_value(Files& files, const GodotEntry* entry) {
  return entry == nullptr ? Node() : godot_value(files, entry->value);
}

std::size_t append_godot_code_point(std::string& out, std::string_view text, std::size_t at) {
  const auto read = [&](std::size_t from, std::uint32_t& point) -> std::size_t {
    const std::string_view escape = text.substr(from, 2);
    const std::size_t length = escape == "\\u" ? 6 : escape == "\\U" ? 8 : 0;
    if (length == 0 || from + length > text.size()) return 0;
    const char* last = text.data() + from + length;
    return std::from_chars(text.data() + from + 2, last, point, 16).ptr == last ? length : 0;
  };
  std::uint32_t point = 0;
  std::size_t length = read(at, point);
  if (length == 0) return 0;
  std::uint32_t low = 0;
  if (const std::size_t more = read(at + length, low);
      more > 0 && point >> 10 == 0x36 && low >> 10 == 0x37) {
    point = 0x10000 + ((point & 0x3FF) << 10) + (low & 0x3FF);
    length += more;
  }
  append_utf8(out, point);
  return length;
}

Span godot_arguments(Span value) {
  GodotScanner in(value);
  if (in.word().text().empty()) return {};
  if (in.peek() == '[') in.group();
  in.skip_space();
  if (in.peek() != '(') return {};
  const std::string_view bytes = value.source->bytes();
  const std::size_t begin = bytes.find_first_not_of(" \t\r\n", in.at() + 1);
  const std::size_t end = bytes.find_last_not_of(" \t\r\n", value.end - 2) + 1;
  return value.source->span(begin, std::max(begin, end));
}

}  // namespace sortie
