#include "analysis/stage/playback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "analysis/stage/budgets.hpp"
#include "analysis/stage/names.hpp"
#include "analysis/stage/tally.hpp"
#include "formats/source/text.hpp"
#include "load/failures.hpp"
#include "load/stage/codes.hpp"
#include "runtime/bullets/world.hpp"
#include "runtime/math/trig.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::stage {
namespace {

/// The model's own, and its phases where they will start. The enemies' bullets have no say in that,
/// so a rehearsal without them tells.
std::vector<Verse> verses_of(const std::shared_ptr<const Model>& model) {
  std::vector<Verse> verses = model->verses;
  if (model->phases.empty()) return verses;
  World rehearsal(model, {.dry_fire = true});
  while (rehearsal.tick() < model->ticks && rehearsal.step() == Status::ok) {
    for (const StepEvent& event : rehearsal.events()) {
      if (event.type == StepEvent::Type::phase_began)
        verses.push_back({model->phases[event.source].id, rehearsal.tick() - 1});
    }
  }
  std::ranges::stable_sort(verses, {}, &Verse::tick);
  return verses;
}

/// The setting, with a look for each kind of thing that the model can show.
struct LookTable {
  Setting setting;
  std::vector<std::uint32_t> of_entry;
  std::vector<std::uint32_t> of_gun;         ///< For each, the enemies' and then the player's.
  std::vector<std::string> bullet_prefixes;  ///< `ENTRY/GUN/` for each mount.

  LookTable(const Model& model, std::vector<Verse> verses, bool shows_names = false)
      : setting{.title = model.title,
                .has_bullets = true,
                .field = Area{model.field.min, model.field.size},
                .player_shoots = std::ranges::count(model.mounts, kPlayerEntry, &Mount::entry) > 0,
                .shows_names = shows_names,
                .y_up = model.field.y_up,
                .pixels_per_unit = model.field.pixels_per_unit,
                .tick_rate = model.tick_rate,
                .player_radius = model.player.radius,
                .verses = std::move(verses)} {
    const Budgets& budgets = model.budgets;
    if (budgets.bullets) setting.max_bullets = static_cast<std::int64_t>(budgets.bullets->max);
    if (budgets.enemies) setting.max_enemies = static_cast<std::int64_t>(budgets.enemies->max);
    add_bullet_looks(model);
    if (!model.alone) add_gunner_looks(model);
  }

  [[nodiscard]] std::string label_of(const std::string& plain, const std::string& name,
                                     std::int64_t id) const {
    return setting.shows_names && !name.empty() ? fmt::format("{} ({})", name, id) : plain;
  }

  std::uint32_t add(Look look) {
    setting.looks.push_back(std::move(look));
    return static_cast<std::uint32_t>(setting.looks.size() - 1);
  }

  void add_bullet_looks(const Model& model) {
    of_gun.assign(2 * model.guns.size(), kNone);
    for (const Mount& mount : model.mounts) {
      const int friendly = mount.entry == kPlayerEntry ? 1 : 0;
      for (const std::uint32_t index : of_gun[2 * mount.gun + friendly] == kNone
                                           ? family_of(model.guns, mount.gun)
                                           : std::vector<std::uint32_t>()) {
        if (of_gun[2 * index + friendly] != kNone) continue;
        const Gun& gun = model.guns[index];
        const BulletType& bullet = model.bullets[gun.bullet];
        const bool is_nameless = model.alone && index == 0;
        const std::string label = gun.is_in_place       ? "child"
                                  : !is_nameless        ? fmt::format("gun {}", gun.id)
                                  : gun.has_offspring() ? "parent"
                                                        : "";
        of_gun[2 * index + friendly] =
            add({friendly == 1 ? Role::shot : Role::bullet, bullet.shape, bullet.radius, bullet.rgb,
                 model.alone && !gun.name.empty() ? gun.name : label_of(label, gun.name, gun.id),
                 gun.length});
      }
      bullet_prefixes.push_back(fmt::format("{}/{}/", model.entries[mount.entry].id, mount.order));
    }
  }

  void add_gunner_looks(const Model& model) {
    of_entry.push_back(
        add({.role = Role::player, .radius = model.player.radius, .label = "player"}));
    std::vector<std::uint32_t> of_enemy(model.enemies.size(), kNone);
    for (const Entry& entry : std::span(model.entries).subspan(1)) {
      std::uint32_t& look = of_enemy[entry.enemy];
      if (look == kNone) {
        const EnemyType& enemy = model.enemies[entry.enemy];
        look = add({.role = Role::enemy,
                    .radius = enemy.radius,
                    .rgb = enemy.rgb,
                    .label = label_of(fmt::format("enemy {}", enemy.id), enemy.name, enemy.id)});
      }
      of_entry.push_back(look);
    }
  }
};

std::vector<Maker> makers_of(const Model& model, const LookTable& looks) {
  std::vector<Maker> makers;
  for (const Entry& entry :
       std::span(model.entries).first(model.alone ? 0 : model.entries.size())) {
    const bool is_player = entry.enemy == kNone;
    const std::string kind = is_player ? "" : model.enemies[entry.enemy].name;
    makers.push_back(
        {is_player ? "the player"
                   : fmt::format("enemy \"{}\"{}", entry.id, kind.empty() ? "" : " (" + kind + ")"),
         entry.where, entry.id});
  }
  for (std::size_t index = 0; index < model.mounts.size(); ++index) {
    const Mount& mount = model.mounts[index];
    for (const std::uint32_t gun : family_of(model.guns, mount.gun)) {
      makers.push_back({gun_name(model, gun), model.guns[gun].where,
                        model.alone ? "" : looks.bullet_prefixes[index], true,
                        model.alone ? "" : model.entries[mount.entry].id,
                        looks.of_gun[2 * gun + (mount.entry == kPlayerEntry ? 1 : 0)]});
    }
  }
  return makers;
}

/// Builds frames: gunners and both sides' bullets, merged in order of creation.
class FrameBuilder final : public RowIds {
 public:
  Frame frame(const World& world, const LookTable& looks, FrameParts parts) {
    model_ = &world.model();
    looks_ = &looks;
    const State& state = world.state();
    const auto gunners = std::span(state.gunners).first(model_->alone ? 0 : state.gunners.size());
    const std::size_t rows = gunners.size() + state.live_bullets();
    columns_.resize(rows);
    names_.resize(rows);
    columns_.harmless.clear();
    row_ = 0;

    std::uint32_t hostile = 0;
    std::uint32_t friendly = 0;
    const auto put_bullets_before = [&](std::uint64_t born) {
      const Side& shots = state.friendly;
      for (; friendly < shots.rows() && shots.tag(friendly).born < born; ++friendly) {
        put_run(state.hostile, hostile, shots.tag(friendly).born);
        put_bullet(shots, friendly);
      }
      put_run(state.hostile, hostile, born);
    };
    for (const Gunner& gunner : gunners) {
      put_bullets_before(gunner.born);
      put(hash_text(model_->entries[gunner.entry].id), {gunner.entry}, gunner.position,
          gunner.velocity, gunner.angle, looks.of_entry[gunner.entry]);
    }
    put_bullets_before(state.created);

    std::ranges::sort(columns_.harmless);
    columns_.marks.clear();
    if (parts.marks) add_marks(state);
    return columns_.view(state.tick, *this);
  }

  void append_id(std::size_t row, std::string& out) const override {
    const Name name = names_[row];
    if (name.number == 0) {
      out += model_->entries[name.owner].id;
      return;
    }
    if (!model_->alone) out += looks_->bullet_prefixes[name.owner];
    std::array<char, 20> digits{};
    out.append(digits.data(),
               std::to_chars(digits.data(), digits.data() + digits.size(), name.number).ptr);
  }

 private:
  struct Name {
    std::uint32_t owner = 0;   ///< A bullet's mount, or a gunner's entry.
    std::uint64_t number = 0;  ///< 0 for a gunner.
  };

  void put(std::uint64_t key, Name name, Vec2d position, Vec2d velocity, double angle,
           std::uint32_t look) {
    columns_.key[row_] = key;
    columns_.x[row_] = position.x;
    columns_.y[row_] = position.y;
    columns_.vx[row_] = velocity.x;
    columns_.vy[row_] = velocity.y;
    columns_.rotation[row_] = angle > -180 && angle <= 180 ? angle : wrap_degrees(angle);
    columns_.look[row_] = look;
    names_[row_++] = name;
  }

  void put_bullet(const Side& side, std::uint32_t row) {
    if (!side.is_live(row)) return;
    const BulletTag& tag = side.tag(row);
    put(hash_step(model_->mounts[tag.mount].id_hash, tag.number), {tag.mount, tag.number},
        side.position(row), side.velocity(row),
        tag.has_flight ? side.heading(*model_, row) : tag.heading,
        looks_->of_gun[2 * tag.gun + (model_->mounts[tag.mount].entry == kPlayerEntry ? 1 : 0)]);
    if (tag.has_flight && side.is_harmless(*model_, row))
      columns_.harmless.push_back(columns_.key[row_ - 1]);
  }

  void put_run(const Side& side, std::uint32_t& row, std::uint64_t before) {
    for (; row < side.rows() && side.tag(row).born < before; ++row) put_bullet(side, row);
  }

  void add_marks(const State& state) {
    std::vector<Mark>& marks = columns_.marks;
    for (const Gunner& joint : state.gunners) {
      if (joint.parent == kNone) continue;
      const Vec2d root = state.gunners[joint.parent].position;
      marks.push_back({Mark::Type::joint, root, joint.position - root});
    }
    const auto mark_gun = [&](std::uint32_t mount, const Gunner& owner, Vec2d drift) {
      marks.push_back({Mark::Type::gun, gun_position(model_->mounts[mount], owner) + drift,
                       unit_at_degrees(owner.angle)});
    };
    for (const ArmedGun& gun : state.guns) mark_gun(gun.mount, state.gunners[gun.owner], {});
    for (const Emitter& gun : state.emitters) {
      mark_gun(gun.mount, state.gunners[gun.owner], gun.drift);
    }
    if (model_->alone) marks.push_back({Mark::Type::player, state.gunners.front().position});
  }

  const Model* model_ = nullptr;
  const LookTable* looks_ = nullptr;
  FrameColumns columns_;
  std::vector<Name> names_;
  std::size_t row_ = 0;
};

class StagePlayback final : public Playback {
 public:
  StagePlayback(std::shared_ptr<const Model> model, const Files& files, std::span<const Vec2d> path,
                std::vector<EventFate>* fates)
      : files_(&files),
        looks_(std::make_shared<const LookTable>(*model, verses_of(model))),
        tally_(looks_->setting.verses),
        seen_(model->entries.size()),
        world_(std::move(model), {.sweeps_gone = false}),
        path_(path),
        fates_(fates) {
    if (fates == nullptr) return;
    // The loader has warned of those that are later than this, and of enemies that never spawn.
    const auto list = [&](std::span<const QueueEvent> events, std::int64_t ticks) {
      for (const QueueEvent& event : events) {
        const bool never_spawns =
            event.entry != kPlayerEntry && !world_.model().enemy_of(event.entry).spawns;
        if (event.where.file == 0 || event.tick >= ticks || never_spawns) continue;
        fate_of_[&event] = fates->size();
        fates->push_back({event.where});
      }
    };
    list(world_.model().events, world_.model().ticks);
    for (const Phase& phase : world_.model().phases) list(phase.events, phase.ticks);
  }

  [[nodiscard]] const Setting& setting() const override { return looks_->setting; }
  [[nodiscard]] std::int64_t tick() const override { return world_.tick(); }
  [[nodiscard]] std::int64_t last_tick() const override { return world_.model().ticks; }

  [[nodiscard]] Census census() const override {
    const std::int64_t bullets = world_.state().live_bullets();
    if (world_.model().alone) return {bullets, bullets, 0};
    const std::int64_t enemies = world_.state().live_enemies();
    return {bullets + enemies + 1, bullets, enemies};
  }

  void step() override {
    const std::int64_t next = world_.tick() + 1;
    require_ok(next < std::ssize(path_) ? world_.step(path_[next]) : world_.step(), world_,
               *files_);
    tally_.count(world_, census().things);
    budgets_.watch(world_);
    for (const QueueEvent* event : world_.ran()) {
      if (const auto fate = fate_of_.find(event); fate != fate_of_.end())
        (*fates_)[fate->second].ran = true;
    }
    for (const StepEvent& event : world_.events()) {
      if (event.type == StepEvent::Type::entered) seen_[event.subject] = true;
    }
  }

  void sweeps(std::vector<Sweep>& out) const override { world_.sweeps(out); }

  Frame frame(FrameParts parts) override { return frames_.frame(world_, *looks_, parts); }

  [[nodiscard]] std::unique_ptr<Playback> clone() const override {
    return std::make_unique<StagePlayback>(*this);
  }

  [[nodiscard]] std::vector<Maker> makers() const override {
    return makers_of(world_.model(), *looks_);
  }

  void show_names() override {
    looks_ = std::make_shared<const LookTable>(world_.model(), looks_->setting.verses, true);
  }

  [[nodiscard]] Summary summary() const override { return tally_.summary(world_); }

  void judge(Diagnostics& diagnostics) const override {
    const Model& model = world_.model();
    budgets_.report(*files_, diagnostics);
    // A run that was cut short has not given every enemy its time.
    if (model.alone || world_.tick() < model.own_ticks) return;
    for (const QueueEvent& event : std::span(model.events).first(world_.state().next_event)) {
      if (event.type != QueueEvent::Type::spawn || seen_[event.entry]) continue;
      const Entry& entry = model.entries[event.entry];
      diagnostics.report(code::kNeverOnScreen, files_->span_at(entry.where),
                         fmt::format("enemy {} is never on screen", in_quotes(entry.id)));
    }
  }

 private:
  const Files* files_;
  std::shared_ptr<const LookTable> looks_;
  Tally tally_;
  BudgetWatch budgets_;
  std::vector<bool> seen_;  ///< For each entry: it has been in the field.
  World world_;
  std::span<const Vec2d> path_;
  std::vector<EventFate>* fates_;
  std::unordered_map<const QueueEvent*, std::size_t> fate_of_;
  FrameBuilder frames_;
};

}  // namespace

std::unique_ptr<Playback> make_playback(std::shared_ptr<const Model> model, const Files& files,
                                        std::span<const Vec2d> path,
                                        std::vector<EventFate>* fates) {
  return std::make_unique<StagePlayback>(std::move(model), files, path, fates);
}

}  // namespace sortie::stage
