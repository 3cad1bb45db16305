#include "sortie/stage/loading/dialect.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sortie/core/paths.hpp"
#include "sortie/core/text.hpp"
#include "sortie/document/rules.hpp"
#include "sortie/document/schema_fields.hpp"

namespace sortie::stage {
namespace {

const Node& event_types_in(const Node& enums) { return enums["type"] ? enums["type"] : enums; }

}  // namespace

Dialect::Dialect(const Node& reference, const Node& enums, Files& files, Diagnostics& diagnostics)
    : rename_(reference["rename"]),
      ignore_(reference["ignore"]),
      enums_(event_types_in(reference["enums"] ? reference["enums"] : enums)),
      files_(files),
      diagnostics_(diagnostics) {}

bool Dialect::check_renames(const TableKind& kind) const {
  if (rename_.children().empty()) return true;
  const SchemaFields row(kind.row_schema);
  bool sound = true;
  for (const Node& pair : rename_.children()) {
    const std::string_view field = pair.text().substr(0, pair.text().find('.'));
    if (field.starts_with("x-") || row.member(field)) continue;
    sound = false;
    diagnostics_.report(rule::kInvalidValue, pair.span(),
                        fmt::format("a row of {} has no field {}", kind.key, in_quotes(field)),
                        row.member(pair.key())
                            ? "the file's own name goes first, and sortie's second"
                            : suggestion(field, row.keys(), "fields"));
  }
  return sound;
}

std::optional<std::string_view> Dialect::name_of(std::string_view column, bool any_case) const {
  const auto spelt = [&](std::string_view name) {
    return any_case ? lower_case(name) : std::string(name);
  };
  const std::string name = spelt(column);
  for (const Node& pair : rename_.children()) {
    if (spelt(pair.key()) == name) return pair.text();
  }
  for (const Node& glob : ignore_.children()) {
    if (matches_glob(spelt(glob.text()), name)) return std::nullopt;
  }
  return column;
}

Node Dialect::with_our_keys(const Node& rows) const {
  if (rename_.children().empty() && ignore_.children().empty()) return rows;
  std::vector<Node> changed(rows.children().begin(), rows.children().end());
  std::vector<Node> members;
  for (Node& row : changed) {
    if (!row.is_object()) continue;
    members.clear();
    for (const Node& member : row.children()) {
      const std::optional<std::string_view> name = name_of(member.key(), false);
      if (!name) continue;
      if (*name != member.key() && row[*name] && name_of(*name, false) == name) {
        diagnostics_.report(rule::kDuplicateKey, member.key_span(),
                            fmt::format("{} is renamed to {}, which this row has already",
                                        in_quotes(member.key()), in_quotes(*name)),
                            "ignore one of the two");
      }
      members.push_back(member.with_key(*name, member.key_span()));
    }
    row = row.with_children(files_, members);
  }
  return rows.with_children(files_, changed);
}

std::string_view Dialect::type_of(const Node& event) const {
  const Node* name = &event["type"];
  if (name->is_integer()) {
    const std::int64_t number = name->integer();
    name = enums_.is_list() ? &enums_.at(number) : &enums_[std::to_string(number)];
  }
  const std::optional<std::size_t> index =
      name->is_string() ? name->index_among(kEventTypeNames) : std::nullopt;
  return index ? kEventTypeNames[*index] : std::string_view();
}

Node Dialect::with_named_types(const Node& events) const {
  if (enums_.children().empty()) return events;
  std::vector<Node> changed(events.children().begin(), events.children().end());
  for (Node& event : changed) {
    const Node& type = event["type"];
    const std::string_view name = type.is_number() ? type_of(event) : std::string_view();
    if (name.empty()) continue;
    event = event.with_member(
        files_, Node::make_string(name, type.span()).with_key(type.key(), type.key_span()));
  }
  return events.with_children(files_, changed);
}

}  // namespace sortie::stage
