#include "formats/json/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/json/json_parser.hpp"
#include "formats/source/git_leftovers.hpp"

namespace sortie {
namespace {

std::string pointer_to(const Node& root, std::size_t offset) {
  std::string pointer;
  for (const Node* node = &root;;) {
    const std::span<const Node> children = node->children();
    const auto child =
        std::partition_point(children.begin(), children.end(),
                             [&](const Node& each) { return each.span().end <= offset; });
    if (child == children.end() || child->key_span().begin > offset) return pointer;
    pointer += '/';
    if (node->is_list()) pointer += std::to_string(child - children.begin());
    for (const char c : child->key())
      pointer += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
    node = &*child;
  }
}

Node parse_whole(Files& files, const Source& source, bool has_comments) {
  struct JsonRoot {
    Node node;
  };
  const auto parse = [&](Files& memory) {
    refuse_lfs_pointer(source);
    const Node root =
        parse_json_bytes(memory, source.span(source.text_begin(), source.bytes().size()),
                         has_comments ? keep_text(memory, as_strict_json(source)) : source.bytes());
    source.find_pointers_with([root](std::size_t offset) { return pointer_to(root, offset); });
    return JsonRoot{root};
  };
  return files.parsed<JsonRoot>(source, parse, has_comments ? "comments" : "").node;
}

}  // namespace

Node parse_json(Files& files, const Source& source) { return parse_whole(files, source, false); }

Node parse_jsonc(Files& files, const Source& source) { return parse_whole(files, source, true); }

Node parse_json(Files& files, Span part) {
  return parse_json_bytes(files, part, part.source->bytes());
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_text(const Node& node) {
  if (node.is_string()) return json_string(node.text());
  if (!node.is_list() && !node.is_object()) return node ? describe(node) : "null";
  std::string text = node.is_list() ? "[" : "{";
  for (const Node& child : node.children()) {
    if (text.size() > 1) text += ", ";
    if (node.is_object()) text += json_string(child.key()) + ": ";
    text += json_text(child);
  }
  return text + (node.is_list() ? "]" : "}");
}

}  // namespace sortie
