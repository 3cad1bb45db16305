#include "commands/review/summary_review.hpp"

#include <algorithm>
#include <array>

#include "formats/json/json_writer.hpp"

namespace sortie::review {
namespace {

/// What a reviewer asks about first. Other figures are told only if none of these has changed.
constexpr std::array<std::string_view, 4> kLeadingFigures{"peak", "fired", "hits", "path_length"};

/// Nothing nests deeper than a table's row, and a golden may hold anything.
Json parsed_summary(std::string_view text) {
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    return depth <= 3;
  };
  return Json::parse(text, is_shallow, false);
}

class SummaryChanges {
 public:
  /// Returns whether a leading figure differs: the others can change for a neighbour's sake.
  /// `whose` follows each figure's name.
  bool compare(const Json& before, const Json& after, const std::string& whose) {
    bool differs = false;
    for (const auto& [key, value] : after.items()) {
      const auto old = before.find(key);
      if (value.is_structured() || old == before.end() || old->is_structured() || *old == value)
        continue;

      const bool leads = std::ranges::count(kLeadingFigures, key) > 0;
      differs |= leads;
      (leads ? leading_ : others_)
          .push_back({(key == "path_length" ? "path length" : key) + whose, json_line(*old),
                      json_line(value)});
    }
    return differs;
  }

  std::vector<FigureChange> take() { return std::move(leading_.empty() ? others_ : leading_); }

 private:
  std::vector<FigureChange> leading_, others_;
};

std::map<std::string, const Json*> rows_by_id(const Json& summary, const std::string& table) {
  std::map<std::string, const Json*> rows;
  if (!summary.contains(table)) return rows;
  for (const Json& row : summary[table]) {
    if (row.contains("id") && row["id"].is_string())
      rows.emplace(row["id"].get<std::string>(), &row);
  }
  return rows;
}

}  // namespace

Review review_summaries(const SourceIndex& source_index, std::string_view expected,
                        std::string_view actual) {
  const Json before = parsed_summary(expected);
  const Json after = parsed_summary(actual);
  Review review;
  if (!before.is_object() || !after.is_object()) return review;
  SummaryChanges changes;
  changes.compare(before, after, "");
  for (const auto& [table, rows] : after.items()) {
    if (!rows.is_array()) continue;
    const std::map<std::string, const Json*> old_rows = rows_by_id(before, table);
    const bool of_verses = table == "verses";
    for (const Json& row : rows) {
      const auto old = old_rows.find(row.value("id", ""));
      if (old == old_rows.end()) continue;
      const std::string& id = old->first;
      if (!changes.compare(*old->second, row, (of_verses ? " in verse " : " of ") + id) ||
          of_verses)
        continue;
      const SpawnSource* spawn_source =
          source_index.source_of(id.ends_with('*') ? id.substr(0, id.size() - 1) + '0' : id);
      if (spawn_source == nullptr) spawn_source = source_index.source_of(id + '0');
      if (spawn_source != nullptr) review.movers.push_back(source_index.mover_of(*spawn_source));
    }
  }
  review.figures = changes.take();
  return review;
}

}  // namespace sortie::review
