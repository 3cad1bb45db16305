#include "load/stage/tables/dialect.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/schema/fields.hpp"
#include "formats/source/text.hpp"

namespace sortie::stage {
namespace {

const Node& event_types_in(const Node& enums) { return enums["type"] ? enums["type"] : enums; }

/// Which of `names` a type is, itself or through `numbered`; empty if it is none.
std::string_view type_name(const Node& type, const Node& numbered,
                           std::span<const std::string_view> names) {
  const Node& name = !type.is_integer()   ? type
                     : numbered.is_list() ? numbered.at(type.integer())
                                          : numbered[std::to_string(type.integer())];
  const std::optional<std::size_t> index =
      name.is_string() ? name.index_among(names) : std::nullopt;
  return index ? names[*index] : std::string_view();
}

Node with_named_type(Files& files, const Node& object, const Node& numbered,
                     std::span<const std::string_view> names) {
  const Node& type = object["type"];
  const std::string_view name = type.is_number() ? type_name(type, numbered, names) : "";
  if (name.empty()) return object;
  return object.with_member(
      files, Node::make_string(name, type.span()).with_key(type.key(), type.key_span()));
}

/// What is left of a Vector3, or of a list of them, once its x and y are renamed.
bool is_husk(const Node& node) {
  if (!node.is_list() && !node.is_object()) return node.key() == "z" && node.number(1) == 0;
  return std::all_of(node.children().begin(), node.children().end(), is_husk);
}

/// Both "parts.2.kind" and "parts.*.kind" name that place. The second gives "2" for its star.
std::optional<std::string> renamed_path(std::string_view from, std::string_view to,
                                        std::string_view path) {
  if (from == path) return std::string(to);
  const std::size_t star = from.find(".*.");
  if (star == std::string_view::npos || !path.starts_with(from.substr(0, star + 1))) return {};
  const std::size_t end = std::min(path.find('.', star + 1), path.size());
  if (path.substr(end) != from.substr(star + 2)) return {};
  std::string filled(to);
  if (const std::size_t at = filled.find('*'); at != std::string::npos) {
    filled.replace(at, 1, path.substr(star + 1, end - star - 1));
  }
  return filled;
}

}  // namespace

Dialect::Dialect(const Node& reference, const Node& enums, Files& files, Diagnostics& diagnostics)
    : rename_(reference["rename"]),
      ignore_(reference["ignore"]),
      enums_(reference["enums"] ? reference["enums"] : enums),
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
    diagnostics_.report(code::kInvalidValue, pair.span(),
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

std::vector<std::string_view> Dialect::header_marks(const TableKind& kind) const {
  std::vector<std::string_view> marks{kind.marks[0]};
  for (const Node& pair : rename_.children()) {
    if (pair.text() == kind.marks[0]) marks.push_back(pair.key());
  }
  return marks;
}

std::string Dialect::unknown_column_hint(const CsvTable& csv) const {
  std::vector<std::string> absent;
  for (const Node& pair : rename_.children()) {
    if (!csv.column(pair.key())) absent.push_back(in_quotes(pair.key()));
  }
  if (!absent.empty())
    return fmt::format(R"("rename" expects {}, which this file lacks)", listed(absent));
  return R"(give the table a "rename" or an "ignore" for it, or start its name with x-)";
}

Node Dialect::without_foreign(const Node& node, const std::string& path,
                              std::vector<Moved>& moved) const {
  if (node.children().empty()) return node;
  std::vector<Node> kept;
  std::size_t index = 0;
  for (const Node& child : node.children()) {
    const std::string place = (path.empty() ? "" : path + ".") +
                              (node.is_list() ? std::to_string(index++) : std::string(child.key()));
    std::optional<std::string> target;
    for (const Node& pair : rename_.children()) {
      if (!target) target = renamed_path(pair.key(), pair.text(), place);
    }
    if (!target && !name_of(place, false)) continue;
    const std::size_t first = moved.size();
    // A value is placed before those that come from inside it, and may go back into it.
    if (target) moved.push_back({*target, child});
    const Node rest = without_foreign(child, place, moved);
    if (target) {
      moved[first].value = rest;
    } else if (node.is_list() || moved.size() == first || !is_husk(rest)) {
      kept.push_back(rest);
    }
  }
  return node.with_children(files_, kept);
}

Node Dialect::with_placed(const Node& node, std::string_view path, const Moved& moved) const {
  constexpr std::int64_t kLastIndex = 255;
  const std::size_t dot = std::min(path.find('.'), path.size());
  const std::int64_t index = parse_integer(path.substr(0, dot)).value_or(-1);
  const bool in_list = index >= 0 && index <= kLastIndex;
  const Span where = moved.value.span();
  const Node holder =
      node ? node : (in_list ? Node::make_list : Node::make_object)(files_, {}, where);
  const std::string_view key = keep_text(files_, path.substr(0, dot));
  const Node& old = in_list ? holder.at(index) : holder[key];
  const bool is_last = dot == path.size();
  if ((is_last && old) || !(in_list ? holder.is_list() : holder.is_object())) {
    diagnostics_.report(code::kDuplicateKey, moved.value.key_span(),
                        fmt::format("{} is renamed to {}, which this row has already",
                                    in_quotes(moved.value.key()), in_quotes(moved.path)),
                        "ignore one of the two");
    return node;
  }
  const Node value = is_last ? moved.value : with_placed(old, path.substr(dot + 1), moved);
  if (!in_list) {
    const Span written = is_last ? value.key_span() : old ? old.key_span() : Span();
    return holder.with_member(files_, value.with_key(key, written));
  }
  std::vector<Node> items(holder.children().begin(), holder.children().end());
  if (!old) items.resize(index + 1, Node::make_object(files_, {}, where));
  items[index] = value;
  return holder.with_children(files_, items);
}

Node Dialect::with_our_keys(const Node& rows) const {
  if (rename_.children().empty() && ignore_.children().empty()) return rows;
  std::vector<Node> changed(rows.children().begin(), rows.children().end());
  for (Node& row : changed) {
    if (!row.is_object()) continue;
    std::vector<Moved> moved;
    row = without_foreign(row, "", moved);
    // One more field of the row, as most are, needs no copy of the row to itself.
    std::vector<Node> members(row.children().begin(), row.children().end());
    std::erase_if(moved, [&](const Moved& each) {
      const auto is_taken = [&](const Node& member) { return member.key() == each.path; };
      if (each.path.find('.') != std::string::npos ||
          std::any_of(members.begin(), members.end(), is_taken))
        return false;
      members.push_back(each.value.with_key(keep_text(files_, each.path), each.value.key_span()));
      return true;
    });
    row = row.with_children(files_, members);
    for (const Moved& each : moved) row = with_placed(row, each.path, each);
  }
  return rows.with_children(files_, changed);
}

std::string_view Dialect::type_of(const Node& event) const {
  return type_name(event["type"], event_types_in(enums_), kEventTypeNames);
}

Node Dialect::with_named_types(const Node& events) const {
  if (enums_.children().empty()) return events;
  std::vector<Node> changed(events.children().begin(), events.children().end());
  for (Node& event : changed) {
    event = with_named_type(files_, event, event_types_in(enums_), kEventTypeNames);
    const Node& motion = event["motion"];
    if (!enums_["motion"] || !motion.is_list()) continue;
    std::vector<Node> parts(motion.children().begin(), motion.children().end());
    for (Node& part : parts) part = with_named_type(files_, part, enums_["motion"], kPartTypeNames);
    event = event.with_member(files_, motion.with_children(files_, parts));
  }
  return events.with_children(files_, changed);
}

}  // namespace sortie::stage
