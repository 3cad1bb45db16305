// What the queue's rows stand for: those of one difficulty, one for each member of a wave,
// and one for each repeat of another event.
#include <fmt/format.h>

#include <map>
#include <utility>

#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/roster.hpp"
#include "load/stage/row_expressions.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::stage {
namespace {

constexpr std::int64_t kMaxWaveRows = 1'000'000;

bool is_type(const Node& row, std::string_view type) { return same_word(row["type"].text(), type); }

/// The entry that a row is about. Empty for a verse or a custom event, whatever its struct holds.
std::string entry_of(const Node& row) {
  return is_type(row, "verse") || is_type(row, "custom") ? "" : id_text(row["entryId"]);
}

std::string parent_of(const Node& row) { return optional_id_text(row["parent"]); }

/// Leaves out, with a spawn or a phase of another difficulty, whatever names it.
std::vector<const Node*> rows_on(Difficulty& difficulty, const std::vector<const Node*>& all) {
  std::vector<const Node*> rows;
  std::set<std::string> entries;
  std::set<std::string> phases;
  const auto leave_out = [&](const Node& row) {
    if (is_type(row, "spawn")) entries.insert(id_text(row["entryId"]));
    if (is_type(row, "phase")) phases.insert(id_text(row["phaseId"]));
  };
  for (const Node* row : all) {
    if (difficulty.admits(*row)) {
      rows.push_back(row);
    } else {
      leave_out(*row);
    }
  }
  if (rows.size() == all.size()) return rows;
  for (const Node* row : rows) {
    if (is_type(*row, "spawn")) entries.erase(id_text((*row)["entryId"]));
    if (is_type(*row, "phase")) phases.erase(id_text((*row)["phaseId"]));
  }
  const auto is_orphan = [&](const Node* row) {
    if (!entries.contains(entry_of(*row)) && !entries.contains(parent_of(*row)) &&
        !phases.contains(optional_id_text((*row)["phaseId"])))
      return false;
    leave_out(*row);
    return true;
  };
  for (std::int64_t depth = 0; depth < limits::kNesting && std::erase_if(rows, is_orphan) > 0;
       ++depth) {
  }
  return rows;
}

struct Wave {
  std::int64_t size = 0;
  std::int64_t every = 0;
};

/// By id. A joint of a wave is one too.
std::map<std::string, Wave> waves_in(const std::vector<const Node*>& rows, Loading& loading) {
  std::map<std::string, Wave> waves;
  for (const Node* row : rows) {
    if (!is_type(*row, "spawn") || loading.is_wrong(*row)) continue;
    if ((*row)["repeat"].integer() > 0)
      waves[id_text((*row)["entryId"])] = {(*row)["repeat"].integer(), (*row)["every"].integer()};
    loading.warn_of_idle_fields(*row, stage_fields(*row, "spawnEvent"));
  }
  bool has_grown = !waves.empty();
  for (std::int64_t depth = 0; depth < limits::kNesting && std::exchange(has_grown, false);
       ++depth) {
    for (const Node* row : rows) {
      const auto parent = waves.find(parent_of(*row));
      if (parent != waves.end() && is_type(*row, "spawn"))
        has_grown |= waves.emplace(id_text((*row)["entryId"]), parent->second).second;
    }
  }
  return waves;
}

/// `row` as it is for the `index`th of `wave`. A repeat of another event has no `is_member`.
Node stepped_row(const Node& row, const Wave& wave, std::int64_t index, bool is_member,
                 bool parent_is_wave, Files& files) {
  std::vector<Node> members(row.children().begin(), row.children().end());
  const auto set = [&](std::string_view key, const Node& value) {
    const Node& old = row[key];
    if (old) {
      members[&old - row.children().data()] = value.with_key(old.key(), old.key_span());
    } else {
      members.push_back(value.with_key(key));
    }
  };
  const auto add = [&](std::string_view key, double step) {
    const double sum = row[key].number() + step * static_cast<double>(index);
    const Span where = row[key] ? row[key].span() : row.span();
    if (step == 0 || (row[key].is_string() && index == 0)) return;
    set(key, row[key].is_string()
                 ? Node::make_string(keep_text(files, fmt::format("({})+{}", row[key].text(), sum)),
                                     where)
                 : Node::make_number(sum, where));
  };
  const auto number = [&](std::string_view key) {
    set(key, Node::make_string(keep_text(files, id_text(row[key]) + std::to_string(index)),
                               row[key].span()));
  };
  if (is_member) number("entryId");
  if (parent_is_wave) number("parent");
  add("tick", static_cast<double>(wave.every));
  const bool is_joint = !parent_of(row).empty();
  add(is_joint ? "xOffset" : "x", row["xStep"].number());
  add(is_joint ? "yOffset" : "y", row["yStep"].number());
  return row.with_children(files, members);
}

/// Adds rows to a table, with their expressions worked out.
class RowAdder {
 public:
  RowAdder(Table& table, std::deque<Node>& storage, Loading& loading)
      : table_(table), storage_(storage), loading_(loading) {}

  /// `member` is the row's place in its wave. A row that is not `kept` is copied.
  void add(const Node& row, std::int64_t member, bool is_kept) {
    const Wave repeats{row["repeat"].integer(), row["every"].integer()};
    if (repeats.size <= 0 || is_type(row, "spawn") || is_type(row, "custom") ||
        loading_.is_wrong(row))
      return add_one(row, member, is_kept);
    require_room(row, repeats.size);
    for (std::int64_t index = 0; index < repeats.size; ++index)
      add_one(stepped_row(row, repeats, index, false, false, loading_.origin.files), index, false);
  }

  void require_room(const Node& row, std::int64_t more) const {
    if (std::ssize(storage_) + more <= kMaxWaveRows) return;
    fail(code::kLimit, row.span(),
         fmt::format("with this row, the waves are past the limit of {} events",
                     with_commas(kMaxWaveRows)));
  }

 private:
  void add_one(const Node& row, std::int64_t repeat, bool is_kept) {
    if (may_hold_expressions(row)) {
      table_.rows.push_back(&storage_.emplace_back(work_out_event(row, repeat, loading_)));
    } else {
      table_.rows.push_back(is_kept ? &row : &storage_.emplace_back(row));
    }
  }

  Table& table_;
  std::deque<Node>& storage_;
  Loading& loading_;
};

}  // namespace

Table expanded_queue(const Table& queue, Difficulty& difficulty, std::deque<Node>& storage,
                     Loading& loading) {
  Table expanded{rows_on(difficulty, queue.rows), queue.given, queue.whole};
  for (const Node*& row : expanded.rows) {
    if (std::ranges::any_of(row->children(), is_repeat_expression))
      row = &storage.emplace_back(work_out_repeats(*row, loading));
    if ((*row)["every"] && !is_type(*row, "spawn") && !is_type(*row, "custom") &&
        !loading.is_wrong(*row))
      loading.warn_of_idle_fields(*row, stage_fields(*row, "armEvent"));
  }
  const std::map<std::string, Wave> waves = waves_in(expanded.rows, loading);
  RowAdder adder(expanded, storage, loading);
  for (const Node* row : std::exchange(expanded.rows, {})) {
    const auto wave = waves.empty() ? waves.end() : waves.find(entry_of(*row));
    if (wave == waves.end()) {
      adder.add(*row, 0, true);
      continue;
    }
    const bool parent_is_wave = waves.contains(parent_of(*row));
    if (is_type(*row, "phase") || (parent_is_wave && (*row)["repeat"].integer() > 0)) {
      loading.diagnostics.report(
          code::kConflictingFields, row->span(),
          parent_is_wave ? "a joint of a wave cannot be a wave of its own"
                         : "a wave cannot have phases",
          fmt::format("name one of it, such as {}0",
                      id_text((*row)[parent_is_wave ? "parent" : "entryId"])));
      expanded.whole = false;
      continue;
    }
    adder.require_room(*row, wave->second.size);
    for (std::int64_t index = 0; index < wave->second.size; ++index) {
      adder.add(stepped_row(*row, wave->second, index, true, parent_is_wave, loading.origin.files),
                index, false);
    }
  }
  return expanded;
}

}  // namespace sortie::stage
