#include "load/stage/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"

namespace sortie::stage {

std::string id_text(const Node& id) {
  return id.is_integer() ? std::to_string(id.integer()) : std::string(id.text());
}

Roster::Roster(std::span<QueueRow> rows, bool whole, Loading& loading)
    : loading_(loading), entries_(loading.model.entries), whole_(whole) {
  const auto is_spawn = [](const QueueRow& row) { return row.type == QueueRow::Type::spawn; };
  const std::size_t max = 1 + std::count_if(rows.begin(), rows.end(), is_spawn);
  entries_.reserve(max);  // `by_id_` points into the entries.
  by_id_.add(entries_.emplace_back(Entry{.id = "player"}).id, kPlayerEntry);
  lives_.emplace_back();
  for (QueueRow& row : rows) {
    if (is_spawn(row)) add_spawn(row);
    if (row.type == QueueRow::Type::unknown) whole_ = false;
  }
  for (const QueueRow& row : rows) {
    if (row.type != QueueRow::Type::despawn || !row.timed) continue;
    const std::uint32_t entry = lookup(row["entryId"]);
    if (entry == kNone || entry == kPlayerEntry) continue;
    Life& life = lives_[entry];
    if (life.despawn == nullptr && life.spawn < &row) life.despawn = &row;
  }
  link_joints();
}

void Roster::add_spawn(QueueRow& row) {
  const Node& id = row["entryId"];
  if (!id || loading_.is_wrong(id)) {
    whole_ = false;
    return;
  }
  const auto index = static_cast<std::uint32_t>(entries_.size());
  const Entry& entry =
      entries_.emplace_back(Entry{.id = id_text(id), .where = place_of(row.node->span())});
  if (by_id_.add(entry.id, index)) {
    row.entry = index;
    lives_.push_back({&row});
    return;
  }
  const QueueRow* other = lives_[*by_id_.find(entry.id)].spawn;
  loading_.diagnostics.report(
      code::kDuplicateId, id.span(),
      fmt::format("{} has entryId {}", other != nullptr ? "another spawn" : "the player",
                  in_quotes(entry.id)),
      other != nullptr ? first_given_at((*other)["entryId"].span(), id.span()) : "");
  entries_.pop_back();
}

std::uint32_t Roster::lookup(const Node& id) const {
  const std::uint32_t* found = id.is_string() ? by_id_.find(id.text()) : by_id_.find(id_text(id));
  return found == nullptr ? kNone : *found;
}

std::uint32_t Roster::find(const Node& id, const DiagnosticCode& unknown) {
  const std::uint32_t entry = lookup(id);
  if (entry != kNone || !whole_ || !id || loading_.is_wrong(id)) return entry;
  std::string hint;
  if (suggestions_left_-- > 0) {
    std::vector<std::string> ids;
    ids.reserve(entries_.size());
    for (const Entry& each : entries_) ids.push_back(each.id);
    hint = suggestion(id_text(id), ids, "entries");
  }
  loading_.diagnostics.report(unknown, id.span(),
                              fmt::format("no spawn has entryId {}", describe(id)), hint);
  return kNone;
}

bool Roster::is_present(std::uint32_t entry, const QueueRow& row, const Node& id,
                        const DiagnosticCode& too_late) {
  const Life& life = lives_[entry];
  if (!row.timed || life.spawn == nullptr || !life.spawn->timed) return true;
  const bool is_early = &row < life.spawn;
  if (!is_early && (life.despawn == nullptr || &row <= life.despawn)) return true;
  // Rows of different phases have no fixed order.
  if (const QueueRow& later = is_early ? *life.spawn : row;
      later.may_be_sooner() && (is_early ? row : *life.despawn).phase != later.phase)
    return true;
  if (row.is_later_phase) return true;

  const QueueRow& other = is_early ? *life.spawn : *life.despawn;
  const std::string name = in_quotes(entries_[entry].id);
  loading_.diagnostics.report(
      is_early ? code::kBeforeSpawn : too_late, id.span(),
      is_early ? fmt::format("at tick {}, {} has not been spawned yet", row.tick, name)
               : fmt::format("at tick {}, {} is gone already", row.tick, name),
      other.tick == row.tick
          ? "the events of one tick run in file order"
          : fmt::format("the {} is at tick {}", is_early ? "spawn" : "despawn", other.tick));
  return false;
}

void Roster::link_joints() {
  for (std::uint32_t entry = 1; entry < entries_.size(); ++entry) {
    const QueueRow& spawn = *lives_[entry].spawn;
    const Node& parent = spawn["parent"];
    if (loading_.is_wrong(*spawn.node)) knows_parents_ = false;
    if (optional_id_text(parent).empty()) continue;
    entries_[entry].parent = find(parent, code::kUnknownParent);
    if (entries_[entry].parent == kNone) knows_parents_ = false;
  }
  break_cycles();
  for (std::uint32_t entry = 1; entry < entries_.size(); ++entry) {
    std::uint32_t& parent = entries_[entry].parent;
    if (parent == kNone) continue;
    Life& life = lives_[entry];
    if (!is_present(parent, *life.spawn, (*life.spawn)["parent"], code::kAfterDespawn) ||
        parent > entry) {
      if (!loading_.diagnostics.has_errors()) {
        loading_.diagnostics.report(code::kBeforeSpawn, (*life.spawn)["parent"].span(),
                                    "this joint may be spawned before its parent",
                                    "give it the parent's phaseId");
      }
      parent = kNone;
      knows_parents_ = false;
    } else if (const QueueRow* inherited = lives_[parent].despawn) {
      if (life.despawn == nullptr || inherited < life.despawn) life.despawn = inherited;
    }
  }
}

void Roster::break_cycles() {
  std::vector<std::uint32_t> walked_from(entries_.size(), kNone);
  for (std::uint32_t start = 1; start < entries_.size(); ++start) {
    std::uint32_t at = start;
    for (; at != kNone && walked_from[at] == kNone; at = entries_[at].parent)
      walked_from[at] = start;
    if (at == kNone || walked_from[at] != start) continue;

    constexpr std::size_t kLongestHint = 200;
    const std::uint32_t first = at;
    std::string cycle;
    do {
      if (cycle.size() < kLongestHint) cycle += entries_[at].id + " -> ";
      at = std::exchange(entries_[at].parent, kNone);
    } while (at != first);
    knows_parents_ = false;
    loading_.diagnostics.report(
        code::kParentCycle, (*lives_[first].spawn)["parent"].span(),
        fmt::format("{} is its own ancestor", in_quotes(entries_[first].id)),
        cycle + (cycle.size() < kLongestHint ? entries_[first].id : "..."));
  }
}

}  // namespace sortie::stage
