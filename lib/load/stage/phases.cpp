#include <fmt/format.h>

#include <map>
#include <utility>

#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/roster.hpp"

namespace sortie::stage {
namespace {

std::string phase_id_of(const QueueRow& row) {
  return row.type == QueueRow::Type::custom ? "" : optional_id_text(row["phaseId"]);
}

}  // namespace

void place_in_phases(std::vector<QueueRow>& rows, Loading& loading) {
  std::vector<Phase>& phases = loading.model.phases;
  std::map<std::string, QueueRow*> by_id;
  std::map<std::string, QueueRow*> latest;  // Each enemy's.
  std::vector<QueueRow*> before;            // For each phase, the one that it follows.
  std::vector<QueueRow*> defined;
  for (QueueRow& row : rows) {
    if (row.type != QueueRow::Type::phase) continue;
    const auto [first, is_new] = by_id.emplace(id_text(row["phaseId"]), &row);
    if (!is_new && !loading.is_wrong(*row.node)) {
      loading.diagnostics.report(
          code::kDuplicateId, row["phaseId"].span(),
          "another phase has phaseId " + describe(row["phaseId"]),
          first_given_at((*first->second)["phaseId"].span(), row["phaseId"].span()));
    }
    row.defines = static_cast<std::uint32_t>(phases.size());
    Phase& phase = phases.emplace_back(Phase{.id = first->first,
                                             .entry = kNone,
                                             .ticks = row["untilTicks"].integer(),
                                             .clears_bullets = row["clearBullets"].boolean(),
                                             .loop_ticks = row["loopTicks"].integer()});
    if (row["untilDurability"]) phase.until_durability = row["untilDurability"].number();
    before.push_back(std::exchange(latest[id_text(row["entryId"])], &row));
    defined.push_back(&row);
    if (before.back() != nullptr) phases[before.back()->defines].next = row.defines;
  }

  std::map<std::string, QueueRow*> spawns;
  for (QueueRow& row : rows) {
    if (row.type == QueueRow::Type::spawn && !phases.empty())
      spawns.emplace(id_text(row["entryId"]), &row);
    const std::string id = row.type == QueueRow::Type::phase ? "" : phase_id_of(row);
    if (id.empty()) continue;
    if (const auto found = by_id.find(id); found != by_id.end()) {
      row.phase = found->second->defines;
    } else if (!loading.is_wrong(row["phaseId"])) {
      std::vector<std::string> ids;
      ids.reserve(phases.size());
      for (const Phase& phase : phases) ids.push_back(phase.id);
      loading.diagnostics.report(code::kUnknownPhase, row["phaseId"].span(),
                                 "no phase has phaseId " + in_quotes(id),
                                 suggestion(id, ids, "phases"));
      row.timed = false;
    }
  }

  // Rows are put in order by when they would run if every phase lasted its whole time.
  std::vector<std::int64_t> starts(phases.size());
  for (std::size_t index = 0; index < phases.size(); ++index) {
    QueueRow& row = *defined[index];
    const auto spawn = spawns.find(id_text(row["entryId"]));
    row.timed = !loading.is_wrong(*row.node);
    if (before[index] != nullptr) {
      if (row.tick != 0)
        loading.diagnostics.report(code::kNoEffect, row["tick"].span(),
                                   "only an enemy's first phase has a tick",
                                   "this one starts when the one before it ends");
      row.is_later_phase = true;
      row.tick = starts[before[index]->defines] + phases[before[index]->defines].ticks;
    } else if (spawn != spawns.end()) {
      // An enemy that comes in a phase counts the start of its own from there.
      row.phase = spawn->second->phase;
      if (!row["tick"]) row.tick = spawn->second->tick;
    }
    starts[index] = row.tick + (row.phase == kNone ? 0 : starts[row.phase]);
  }
  for (QueueRow& row : rows) {
    row.phase_start = row.phase == kNone ? 0 : starts[row.phase];
    row.tick += row.phase_start;
  }
}

void warn_of_phase_marks(const QueueRow& row, std::optional<double>& durability, Loading& loading) {
  const Phase& phase = loading.model.phases[row.defines];
  if (!phase.until_durability) return;
  const Span where = row["untilDurability"].span();
  if (durability && *phase.until_durability >= *durability) {
    loading.diagnostics.report(
        code::kPhaseOrder, where,
        fmt::format(
            "this phase may end at once, as the durability may be down to {:g} when it starts",
            *durability));
  } else if (*phase.until_durability == 0 && phase.next != kNone) {
    loading.diagnostics.report(
        code::kPhaseOrder, where,
        "at 0 the enemy is destroyed, so the next phase comes only if this one runs out of time");
  }
  durability = phase.until_durability;
}

}  // namespace sortie::stage
