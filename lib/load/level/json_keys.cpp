#include "load/level/json_keys.hpp"

#include <fmt/core.h>

#include <vector>

#include "formats/schema/schema.hpp"
#include "formats/source/text.hpp"

namespace sortie::level {
namespace {

/// Whether one letter added, dropped or changed, or two swapped, turns one word into the other.
bool one_slip_apart(std::string_view a, std::string_view b) {
  for (; !a.empty() && !b.empty() && a.front() == b.front(); b.remove_prefix(1)) a.remove_prefix(1);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1)) a.remove_suffix(1);
  if (a.size() == 2 && b.size() == 2) return a[0] == b[1] && a[1] == b[0];
  return a.size() <= 1 && b.size() <= 1;
}

std::vector<Node> mended_members(const Node& object, const Node& known, Diagnostics& diagnostics) {
  std::vector<Node> members(object.children().begin(), object.children().end());
  for (const Node& field : known.children()) {
    if (object[field.key()]) continue;
    for (Node& member : members) {
      if (!same_word(member.key(), field.key()) && !one_slip_apart(member.key(), field.key())) {
        continue;
      }
      diagnostics.report(code::kUnknownKey, member.key_span(),
                         "unknown key " + in_quotes(member.key()),
                         fmt::format("did you mean {}?", in_quotes(field.key())));
      member = member.with_key(field.key(), member.key_span());
      break;
    }
  }
  return members;
}

}  // namespace

bool is_json_layer(const Node& member) {
  return member["cells"] && !member.key().starts_with("x-");
}

Node mend_misspelt_keys(Files& files, const Node& root, Diagnostics& diagnostics) {
  if (!root.is_object()) return root;
  const Node& schema = built_in_schema_document("level.schema.json");
  std::vector<Node> members = mended_members(root, schema["properties"], diagnostics);
  for (Node& member : members) {
    if (!member.is_object() || !schema["properties"][member.key()]) continue;
    const Node& known = schema["definitions"]["layer"]["properties"];
    member = member.with_children(files, mended_members(member, known, diagnostics))
                 .with_key(member.key(), member.key_span());
  }
  return root.with_children(files, members);
}

}  // namespace sortie::level
