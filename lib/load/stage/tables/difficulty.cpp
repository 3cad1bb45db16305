#include "load/stage/tables/difficulty.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::stage {
namespace {

bool has_name(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::any_of(
      names, [&](const std::string& each) { return lower_case(each) == lower_case(name); });
}

}  // namespace

Difficulty::Difficulty(const Origin& origin, bool is_tables)
    : origin_(origin), takes_any_(is_tables) {
  adopt(origin.root);
}

void Difficulty::adopt(const Node& root) {
  if (!names_.empty()) return;
  const Node& list = root["difficulties"];
  const std::array<std::string, 1> key{"difficulties"};
  for (const Node& member : root.children())
    may_lack_names_ |= !list && member.is_list() && nearest_word(member.key(), key);
  may_lack_names_ |=
      list && (!list.is_list() || !std::ranges::all_of(list.children(), &Node::is_string));
  for (const Node& name : list.children()) {
    if (name.is_string()) names_.emplace_back(name.text());
  }
}

std::vector<std::string> Difficulty::names() const {
  if (!names_.empty() || seen_.empty()) return names_;
  std::vector<std::string> names{""};
  names.insert(names.end(), seen_.begin(), seen_.end());
  return names;
}

void Difficulty::require_known() const {
  const std::string& asked = origin_.overrides.difficulty;
  const std::vector<std::string>& known = names_.empty() ? seen_ : names_;
  if (asked.empty() || has_name(known, asked)) return;
  fail_file(code::kUnknownDifficulty, origin_.source.name(),
            "there is no difficulty " + in_quotes(asked),
            known.empty() ? R"(the file lists no "difficulties")"
                          : suggestion(asked, known, "difficulties"));
}

bool Difficulty::is_chosen(std::string_view name, Span where) {
  if (names_.empty() && takes_any_) {
    // The fields with no "@" count as one difficulty.
    if (seen_.size() < limits::kDifficulties && !has_name(seen_, name)) {
      seen_.emplace_back(name);
      if (seen_.size() == limits::kDifficulties) {
        origin_.diagnostics.report(code::kLimit, where,
                                   fmt::format("a table's fields can name at most {} difficulties",
                                               limits::kDifficulties - 1));
      }
    }
  } else if (!has_name(names_, name) && !may_lack_names_ &&
             !origin_.diagnostics.has_error_in(where)) {
    origin_.diagnostics.report(code::kUnknownDifficulty, where,
                               "there is no difficulty " + in_quotes(name),
                               names_.empty() ? R"(list them in "difficulties")"
                                              : suggestion(name, names_, "difficulties"));
  }
  const std::string& asked = origin_.overrides.difficulty;
  return lower_case(name) == lower_case(asked.empty() && !names_.empty() ? names_.front() : asked);
}

bool Difficulty::admits(const Node& event) {
  const Node& list = event["difficulties"];
  if (!list.is_list() || same_word(event["type"].text(), "custom")) return true;
  bool is_listed = list.children().empty();
  for (const Node& name : list.children()) is_listed |= is_chosen(name.text(), name.span());
  return is_listed;
}

std::optional<Node> Difficulty::changed(const Node& node) {
  // The keys of these are the game's own.
  if (node.key().starts_with("x-") || node.key() == "values" || node.key() == "rename" ||
      same_word(node["type"].text(), "custom"))
    return {};
  std::optional<std::vector<Node>> kept;
  std::vector<Node> replacements;
  for (const Node& child : node.children()) {
    const std::size_t at_sign =
        child.key().starts_with("x-") ? std::string_view::npos : child.key().find('@');
    const std::optional<Node> own = child.children().empty() ? std::nullopt : changed(child);
    if (!kept && (own || at_sign != std::string_view::npos))
      kept.emplace(node.children().data(), &child);
    if (at_sign == std::string_view::npos) {
      if (kept) kept->push_back(own.value_or(child));
    } else if (is_chosen(trimmed(child.key().substr(at_sign + 1)), child.span())) {
      replacements.push_back(
          own.value_or(child).with_key(child.key().substr(0, at_sign), child.key_span()));
    }
  }
  if (!kept) return {};
  Node result = node.with_children(origin_.files, *kept);
  for (const Node& member : replacements) result = result.with_member(origin_.files, member);
  return result;
}

Node Difficulty::applied_to(const Node& node) {
  const Source* source = node.span().source;
  const bool may_have_any =
      !names_.empty() || !origin_.row_sets.empty() ||
      (source != nullptr && source->bytes().find('@') != std::string_view::npos);
  return may_have_any ? changed(node).value_or(node) : node;
}

}  // namespace sortie::stage
