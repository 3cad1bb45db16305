#include "commands/validate/file_links.hpp"

#include <cmath>
#include <tuple>
#include <unordered_set>

#include "formats/source/text.hpp"

namespace sortie {
namespace {

// A number too long for a float keeps its digits, since 64-bit ids may differ only in the last.
std::string id_text(const Node& value) {
  if (value.is_string()) return std::string(value.text());
  if (std::abs(value.number()) >= 0x1p53) return std::string(trimmed(value.span().text()));
  return value.is_integer() ? std::to_string(value.integer()) : describe(value);
}

void add_unmarked_text(const Node& value, const std::unordered_set<const Node*>& marked,
                       std::set<std::string>& texts) {
  if ((value.is_string() || value.is_number()) && !marked.contains(&value))
    texts.insert(id_text(value));
  for (const Node& child : value.children()) {
    if (value.is_object()) texts.emplace(child.key());
    add_unmarked_text(child, marked, texts);
  }
}

}  // namespace

FileLinks gather_links(const Source& source, std::span<const Node> values,
                       std::span<const schema::Link> found, std::set<std::string_view> id_kinds,
                       const Diagnostics& diagnostics) {
  FileLinks kept{.id_kinds = std::move(id_kinds)};
  std::set<std::tuple<const Node*, std::uint32_t, schema::LinkMark::Role, std::string_view>> seen;
  std::unordered_set<const Node*> marked;
  for (const schema::Link& link : found) {
    const Span at = link.value.span();
    if (diagnostics.has_error_in(at)) continue;
    if (!seen.emplace(link.origin, at.begin, link.mark.role, link.mark.kind).second) continue;
    if (diagnostics.has_errors()) marked.insert(link.origin);
    const Span place = at.source == &source ? at : source.span(0, 0);  // It may be from --set.
    const bool follows_its_like = !kept.links.empty() && kept.links.back().begin == place.begin &&
                                  kept.links.back().mark.role != schema::LinkMark::Role::id;
    kept.links.push_back(
        {link.mark, id_text(link.value), place.begin, place.end,
         link.mark.role == schema::LinkMark::Role::id ? source.position(place.begin).line : 0,
         link.value.is_number(), link.is_alternative && follows_its_like});
  }
  if (diagnostics.has_errors() && !kept.id_kinds.empty()) {
    std::set<std::string> texts;
    for (const Node& value : values) add_unmarked_text(value, marked, texts);
    kept.possible_ids.assign(texts.begin(), texts.end());
  }
  return kept;
}

}  // namespace sortie
