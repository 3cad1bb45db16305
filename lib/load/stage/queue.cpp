#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/roster.hpp"

namespace sortie::stage {
namespace {

using RowType = QueueRow::Type;

/// In the order that they run.
std::vector<QueueRow> sorted_rows(const Table& queue, Loading& loading) {
  std::vector<QueueRow> rows;
  rows.reserve(queue.rows.size());
  for (const Node* node : queue.rows) {
    const Node& tick = (*node)["tick"];
    const Node& type = (*node)["type"];
    rows.push_back(
        {node, tick.integer(),
         type.is_string() ? type.choice(kEventTypeNames, RowType::unknown) : RowType::unknown,
         tick.is_integer() && !loading.is_wrong(tick)});
    loading.report_unnamed(type, "type");
  }
  place_in_phases(rows, loading);
  // A tick's events of phases run after its others, and a phase may wait for its spawn.
  const auto is_sooner = [](const QueueRow& a, const QueueRow& b) {
    return std::tuple(a.tick, a.phase != kNone, a.type == RowType::phase) <
           std::tuple(b.tick, b.phase != kNone, b.type == RowType::phase);
  };
  if (!std::is_sorted(rows.begin(), rows.end(), is_sooner)) {
    std::stable_sort(rows.begin(), rows.end(), is_sooner);
  }
  return rows;
}

Vec2d offset_in(const Node& row) { return {row["xOffset"].number(), row["yOffset"].number()}; }

std::optional<bool> flag_in(const Node& value) {
  return value.is_boolean() ? std::optional(value.boolean()) : std::nullopt;
}

/// Turns the rows of the queue, in order, into the model's events.
class QueueReader {
 public:
  QueueReader(const Table& queue, Loading& loading)
      : loading_(loading),
        model_(loading.model),
        root_(loading.origin.root),
        rows_(sorted_rows(queue, loading)),
        roster_(rows_, queue.whole, loading),
        holders_(model_.entries.size()),
        gunner_angle_(root_["gunnerAngle"].number(model_.field.y_up ? -90 : 90)),
        knows_end_(!loading.has_bad_settings && !loading.is_wrong(root_["ticks"])),
        knows_arming_(queue.whole) {}

  void read() {
    model_.events.reserve(rows_.size());
    model_.mounts.reserve(rows_.size() - model_.entries.size() + 1);
    model_.motion_parts.reserve(model_.entries.size());
    read_player_gunner(root_["player"]);
    for (const QueueRow& row : rows_) {
      const std::size_t first = model_.events.size();
      read_row(row);
      file_events(row, first);
    }
    if (model_.verses.empty()) model_.verses = std::move(spawned_verses_);
    mark_dependence(model_);
    read_squadrons(roster_, steering_events_, loading_);
    warn_of_unarmed();
    refuse_bullet_ids();
  }

 private:
  /// What the events so far have done to an entry.
  struct Holder {
    std::uint32_t guns_given = 0;
    std::optional<double> turned_to;    ///< By the latest trigger event.
    std::vector<std::uint32_t> mounts;  ///< Those still on it.
    std::optional<double> durability;   ///< The mark of its latest phase.
  };

  /// Gives a row's events their place, and moves them to its phase if it has one.
  void file_events(const QueueRow& row, std::size_t first) {
    for (QueueEvent& event : std::span(model_.events).subspan(first)) {
      event.where = place_of(row.node->span());
      if (row.type != RowType::spawn && !model_.variables.empty())
        event.assignments = loading_.formulas_of(row["variables"]);
      if (row.phase == kNone) continue;
      event.tick -= row.phase_start;
      if (event.type == QueueEvent::Type::spawn) model_.entries[event.entry].spawn_event = kNone;
      model_.phases[row.phase].events.push_back(event);
    }
    if (row.phase != kNone) model_.events.resize(first);
  }

  void read_phase(const QueueRow& row, std::uint32_t entry) {
    if (entry == kPlayerEntry) return read_order(row, entry);
    model_.phases[row.defines].entry = entry;
    std::optional<double>& durability = holders_[entry].durability;
    if (!row.is_later_phase) {
      if (model_.entries[entry].enemy != kNone) durability = model_.enemy_of(entry).durability;
      model_.entries[entry].first_phase = row.defines;
      model_.events.push_back({.tick = row.tick,
                               .type = QueueEvent::Type::phase,
                               .entry = entry,
                               .phase = row.defines});
    }
    warn_of_phase_marks(row, durability, loading_);
  }

  void read_player_gunner(const Node& written) {
    Entry& player = model_.entries[kPlayerEntry];
    player.angle = written["angle"].number(model_.field.y_up ? 90 : -90);
    player.triggered = written["isTriggered"].boolean(player.triggered);
    player.no_interval = written["isNoInterval"].boolean(player.no_interval);
    player.rotates_offset = root_["rotateOffsets"].boolean();
    player.depends_on_player = true;
    if (loading_.is_wrong(written)) loading_.guns.uses_known = false;
    for (const Node& gun : written["guns"].children()) arm(0, kPlayerEntry, gun);
  }

  void read_row(const QueueRow& row) {
    if (row.type == RowType::unknown) {
      knows_arming_ = loading_.guns.uses_known = loading_.enemies.uses_known = false;
      return;
    }
    const std::int64_t end = std::max(model_.ticks, model_.own_ticks);
    if (row.phase != kNone && row.timed &&
        row.tick - row.phase_start >= model_.phases[row.phase].ticks &&
        !loading_.diagnostics.has_errors()) {
      loading_.diagnostics.report(
          code::kLateEvent, row["tick"].span(),
          fmt::format("an event at tick {} of its phase never runs", row.tick - row.phase_start),
          fmt::format("the phase lasts {} at most",
                      counted(model_.phases[row.phase].ticks, "tick")));
    } else if (row.timed && knows_end_ && row.tick >= end && !row.may_be_sooner()) {
      loading_.diagnostics.report(code::kLateEvent, row["tick"].span(),
                                  fmt::format("an event at tick {} never runs", row.tick),
                                  fmt::format("the stage ends at tick {}", end));
    }
    if (row.phase != kNone && model_.phases[row.phase].loop_ticks > 0) check_looped(row);
    if (row.type == RowType::spawn) return read_spawn(row);
    if (row.type == RowType::verse && row.phase != kNone) {
      return loading_.diagnostics.report(code::kConflictingFields, row["phaseId"].span(),
                                         "a verse cannot be in a phase, which is a verse itself");
    }
    if (row.type == RowType::verse) return read_verse(row);
    if (row.type == RowType::custom) return;

    const Node& id = row["entryId"];
    std::uint32_t entry = roster_.find(id, code::kUnknownEntry);
    const DiagnosticCode& too_late =
        row.type == RowType::arm ? code::kAfterDespawn : code::kNoEffect;
    if (entry != kNone && !roster_.is_present(entry, row, id, too_late)) entry = kNone;
    if (row.type == RowType::arm && !row.timed) knows_arming_ = false;
    if (row.type == RowType::arm) return arm(row.tick, entry, *row.node);
    if (entry == kNone) return;
    if (row.type == RowType::disarm) return disarm(row, entry);
    if (row.type == RowType::phase) return read_phase(row, entry);
    read_order(row, entry);
  }

  void check_looped(const QueueRow& row) {
    const std::int64_t loop_ticks = model_.phases[row.phase].loop_ticks;
    const std::int64_t tick = row.tick - row.phase_start;
    if (row.type == RowType::phase || (row.type == RowType::spawn && row["components"].at(0))) {
      loading_.diagnostics.report(code::kConflictingFields, row.node->span(),
                                  "an enemy that a loop spawns cannot have phases or components");
    } else if (row.timed && tick >= loop_ticks && tick < model_.phases[row.phase].ticks) {
      loading_.diagnostics.report(
          code::kLateEvent, row["tick"].span(),
          fmt::format("an event at tick {} of its phase never runs", tick),
          fmt::format("the phase starts again after {}", counted(loop_ticks, "tick")));
    }
  }

  void read_spawn(const QueueRow& row) {
    const std::uint32_t enemy = loading_.enemies.use(row["enemyId"], loading_.diagnostics);
    const Motion motion = read_motion(row["motion"], roster_, loading_);
    if (row.entry == kNone) return;
    Entry& entry = model_.entries[row.entry];
    const bool is_joint = entry.parent != kNone;
    const Vec2d place{row["x"].number(), row["y"].number()};
    const Vec2d offset = offset_in(*row.node);
    entry.enemy = enemy;
    entry.motion = motion;
    entry.position = is_joint ? offset : place;
    entry.position_formulas = {loading_.formula_of(row[is_joint ? "xOffset" : "x"]),
                               loading_.formula_of(row[is_joint ? "yOffset" : "y"])};
    entry.angle = row["angle"].number(gunner_angle_);
    entry.angle_formula = loading_.formula_of(row["angle"]);
    entry.assignments = loading_.formulas_of(row["variables"]);
    // A spawn that has a gunId is a dump of one struct for all events, whose false is just a zero.
    entry.triggered = row["isTriggered"].boolean(true) || row["gunId"];
    entry.no_interval = row["isNoInterval"].boolean();
    entry.rotates_offset =
        row["rotateOffsets"].boolean(model_.entries[is_joint ? entry.parent : 0].rotates_offset);
    entry.steered = row["components"].at(0) && row["components"].is_list();

    if ((!entry.steered || may_have_components(row["components"], entry, motion)) &&
        (is_joint ? place : offset) != Vec2d{} && roster_.knows_parents()) {
      const Node& x = row[is_joint ? "x" : "xOffset"];
      loading_.diagnostics.report(code::kNoEffect,
                                  (x.number() != 0 ? x : row[is_joint ? "y" : "yOffset"]).span(),
                                  is_joint ? "a joint is placed by xOffset and yOffset"
                                           : "an enemy with no parent is placed by x and y");
    }
    if (enemy != kNone && model_.enemies[enemy].spawns) {
      add_spawn(model_, row.tick, row.entry);
    }
    if (const Node& verse = row["verseId"]) {
      std::string id = id_text(verse);
      if (!id.empty() && id != "0" && spawned_verse_ids_.insert(id).second) {
        spawned_verses_.push_back({std::move(id), row.tick, {}, model_.events.size()});
      }
    }
  }

  void read_verse(const QueueRow& row) {
    const Node& id = row["verseId"];
    if (!id || loading_.is_wrong(id)) return;
    const auto [first, is_new] = verse_places_.emplace(id_text(id), id.span());
    if (is_new) {
      return model_.verses.push_back(
          {first->first, row.tick, std::string(row["name"].text()), model_.events.size()});
    }
    loading_.diagnostics.report(code::kDuplicateId, id.span(),
                                fmt::format("another verse has verseId {}", describe(id)),
                                first_given_at(first->second, id.span()));
  }

  void arm(std::int64_t tick, std::uint32_t entry, const Node& row) {
    const std::uint32_t gun = loading_.guns.use(row["gunId"], loading_.diagnostics);
    if (entry != kNone) ++holders_[entry].guns_given;
    if (entry == kNone || gun == kNone) {
      knows_arming_ = knows_arming_ && entry != kNone;
      knows_mounts_ = false;
      return;
    }
    Holder& holder = holders_[entry];
    holder.mounts.push_back(static_cast<std::uint32_t>(model_.mounts.size()));
    Mount& mount = add_mount(model_, tick, entry, gun, holder.guns_given);
    mount.offset = offset_in(row);
    mount.rotates_offset = row["rotateOffsets"].boolean(model_.entries[entry].rotates_offset);
  }

  void disarm(const QueueRow& row, std::uint32_t entry) {
    const Node& id = row["gunId"];
    const bool all = !id || (id.number(1) == 0 && !loading_.guns.has(0));
    const std::uint32_t gun = all ? kNone : loading_.guns.use(id, loading_.diagnostics);
    if (!all && gun == kNone) return;
    std::int64_t taken = 0;
    std::erase_if(holders_[entry].mounts, [&](std::uint32_t mount) {
      if (!all && model_.mounts[mount].gun != gun) return false;
      model_.events.push_back({row.tick, QueueEvent::Type::disarm, entry, mount});
      ++taken;
      return row.phase == kNone;  // An event of a phase may be dropped.
    });
    if (loading_.is_wrong(*row.node)) knows_mounts_ = false;
    if (taken > 0 || !knows_arming_ || !knows_mounts_) return;
    loading_.diagnostics.report(
        code::kNoEffect, (all ? row["entryId"] : id).span(),
        fmt::format("at tick {}, {} has no {} to take off", row.tick,
                    in_quotes(model_.entries[entry].id), all ? "gun" : "gun " + id_text(id)));
  }

  /// The player's patterns aim the way that the player faces. An enemy's do not turn.
  double read_turn(const Node& angle, std::uint32_t entry) {
    Holder& holder = holders_[entry];
    const bool turns = angle.number() != holder.turned_to.value_or(model_.entries[entry].angle);
    holder.turned_to = angle.number();
    const auto plays_pattern = [&](std::uint32_t mount) {
      return model_.gun_of(mount).pattern != nullptr;
    };
    const auto pattern = std::ranges::find_if(holder.mounts, plays_pattern);
    if (turns && entry != kPlayerEntry && pattern != holder.mounts.end()) {
      loading_.diagnostics.report(code::kNoEffect, angle.span(),
                                  fmt::format("this does not turn gun {}, which plays BulletML",
                                              model_.gun_of(*pattern).id),
                                  "a pattern keeps the facing that its owner had when it was "
                                  "armed: turn it with <changeDirection>, or arm it again");
    }
    return angle.number();
  }

  /// In a trace, ENTRY/GUN/NUMBER is a bullet.
  void refuse_bullet_ids() {
    std::set<std::string, std::less<>> prefixes;
    for (std::uint32_t index = 1; index < model_.entries.size(); ++index) {
      const std::string_view id = model_.entries[index].id;
      const std::size_t slash = id.rfind('/');
      if (slash == std::string_view::npos) continue;
      const std::string_view number = id.substr(slash + 1);
      if (number.empty() || number.front() == '0' ||
          number.find_first_not_of("0123456789") != std::string_view::npos)
        continue;
      if (prefixes.empty()) {
        for (const Mount& mount : model_.mounts)
          prefixes.insert(fmt::format("{}/{}", model_.entries[mount.entry].id, mount.order));
      }
      if (!prefixes.contains(id.substr(0, slash))) continue;
      loading_.diagnostics.report(
          code::kDuplicateId, (*roster_.spawn_of(index))["entryId"].span(),
          fmt::format("in a trace, {} is also the id of a bullet", in_quotes(id)),
          "bullets are called ENTRY/GUN/NUMBER");
    }
  }

  /// A trigger, motion, despawn or wait event.
  void read_order(const QueueRow& row, std::uint32_t entry) {
    QueueEvent event{
        .tick = row.tick, .type = static_cast<QueueEvent::Type>(row.type), .entry = entry};
    if (row.type == RowType::trigger) {
      event.triggered = flag_in(row["isTriggered"]);
      event.no_interval = flag_in(row["isNoInterval"]);
      if (row["angle"]) event.angle = read_turn(row["angle"], entry);
      event.angle_formula = loading_.formula_of(row["angle"]);
    } else if (entry == kPlayerEntry) {
      return loading_.diagnostics.report(code::kConflictingFields, row["entryId"].span(),
                                         "the player takes only arm, disarm and trigger events");
    }
    if (row.type == RowType::motion) read_new_motion(row, event);
    if (row.type == RowType::wait) event.max_ticks = row["untilTicks"].integer();
    model_.events.push_back(event);
  }

  void read_new_motion(const QueueRow& row, QueueEvent& event) {
    event.motion = read_motion(row["motion"], roster_, loading_);
    const Node& components = row["components"];
    if (!components.is_list() || !components.at(0) ||
        !may_have_components(components, model_.entries[event.entry], event.motion))
      return;
    event.components = static_cast<std::uint32_t>(steering_events_.size());
    steering_events_.push_back({row.node, event.entry});
  }

  /// Reports why not.
  bool may_have_components(const Node& components, const Entry& entry, Motion motion) {
    if (entry.parent == kNone && motion.count == 0) return true;
    loading_.diagnostics.report(code::kConflictingFields, components.span(),
                                entry.parent != kNone
                                    ? "a joint cannot have components"
                                    : "an enemy cannot have both motion and components",
                                "a motion event can change from one to the other");
    return false;
  }

  void warn_of_unarmed() {
    if (!knows_arming_ || !roster_.knows_parents()) return;
    const std::vector<Entry>& entries = model_.entries;
    for (std::size_t joint = entries.size() - 1; joint > 0; --joint) {
      if (entries[joint].parent == kNone) continue;
      holders_[entries[joint].parent].guns_given += holders_[joint].guns_given;
    }
    for (std::uint32_t index = 1; index < entries.size(); ++index) {
      if (entries[index].parent != kNone || holders_[index].guns_given > 0) continue;
      if (entries[index].enemy != kNone && model_.enemy_of(index).contact_damage > 0) continue;
      loading_.disuse().report(code::kNeverArmed, (*roster_.spawn_of(index))["entryId"].span(),
                               fmt::format("{} is never armed", in_quotes(entries[index].id)),
                               "an arm event gives it a gun");
    }
  }

  Loading& loading_;
  Model& model_;
  const Node& root_;
  std::vector<QueueRow> rows_;
  Roster roster_;
  std::vector<Holder> holders_;
  std::vector<SteeringEvent> steering_events_;
  double gunner_angle_;
  bool knows_end_;
  bool knows_arming_;         ///< Who gets a gun.
  bool knows_mounts_ = true;  ///< Which guns.
  std::map<std::string, Span> verse_places_;
  /// The verses that spawns name, for a queue with no verse events.
  std::vector<Verse> spawned_verses_;
  std::set<std::string> spawned_verse_ids_;
};

}  // namespace

void read_queue(const Table& queue, Loading& loading) { QueueReader(queue, loading).read(); }

}  // namespace sortie::stage
