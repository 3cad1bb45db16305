#include <algorithm>
#include <cmath>
#include <utility>

#include "api/boundary.hpp"
#include "api/hosted_world.hpp"
#include "trace/stage/frames.hpp"

namespace sortie::api {
namespace {

using stage::kPlayerEntry;

/// The looks of the commands' frames, and the player's even where a gun plays alone.
std::shared_ptr<const stage::LookTable> looks_with_player(const stage::Model& model) {
  auto looks = std::make_shared<stage::LookTable>(model, std::vector<Verse>());
  if (model.alone) looks->add_gunner_looks(model);
  return looks;
}

std::shared_ptr<const Catalogue> stage_catalogue(const stage::Model& model,
                                                 const stage::LookTable& looks) {
  auto catalogue = std::make_shared<Catalogue>(looks.info, model.ticks);
  if (model.alone) return catalogue;
  for (std::uint32_t entry = kPlayerEntry + 1; entry < model.entries.size(); ++entry) {
    catalogue->kinds[looks.of_entry[entry]].table_id = model.enemy_of(entry).id;
  }
  for (std::uint32_t gun = 0; gun < model.guns.size(); ++gun) {
    for (const bool is_friendly : {false, true}) {
      const std::uint32_t look = looks.of_bullet(gun, is_friendly);
      if (look == stage::kNone) continue;
      catalogue->kinds[look].table_id = model.bullets[model.guns[gun].bullet].id;
    }
  }
  return catalogue;
}

class HostedStage final : public HostedWorld {
 public:
  explicit HostedStage(std::shared_ptr<const stage::Model> model)
      : looks_(looks_with_player(*model)),
        catalogue_(stage_catalogue(*model, *looks_)),
        world_(std::move(model), {.lists_gone_shapes = false, .is_endless = true}) {}

  [[nodiscard]] std::unique_ptr<HostedWorld> clone() const override {
    return std::make_unique<HostedStage>(*this);
  }

  [[nodiscard]] const Catalogue& catalogue() const override { return *catalogue_; }
  [[nodiscard]] const Failure& failure() const override { return world_.failure(); }

  void fill_info(sortie_info& info) const override {
    info.tick = state().tick;
    info.player = make_id(kPlayerEntry, 0);
    info.hits = state().totals.hits;
    info.score = state().totals.score;
  }

  void step(Events& events) override {
    const Vec2d to = std::exchange(player_to_, std::nullopt).value_or(world_.player());
    if (world_.step(to) == Status::ok) note_events(0, events);
  }

  Frame frame() override { return frames_.frame(world_, *looks_, {}); }

  void list_agents(Columns& out) const override {
    for (const stage::Gunner& gunner : state().gunners) {
      out.add_agent(make_id(gunner.entry, gunner.copy), looks_->of_entry[gunner.entry],
                    gunner.position, stage::shown_degrees(gunner.angle));
    }
  }

  void list_bullets(Columns& out) const override {
    const auto count = static_cast<std::size_t>(state().live_bullets());
    [count](auto&... columns) { (columns.resize(count), ...); }(out.x, out.y, out.rotation,
                                                                out.kind, out.harmless);
    put_bullets(state().friendly, true, out, 0);
    put_bullets(state().hostile, false, out, state().friendly.live());
  }

  [[nodiscard]] sortie_id find(std::string_view name) const override {
    for (const stage::Gunner& gunner : state().gunners) {
      if (name.starts_with(model().entries[gunner.entry].id) &&
          name_of({gunner.entry, gunner.copy}) == name) {
        return make_id(gunner.entry, gunner.copy);
      }
    }
    return 0;
  }

  [[nodiscard]] Named<sortie_agent> agent(sortie_id id) const override {
    const stage::Gunner& gunner = state().gunners[stage::find_gunner(state(), live_gunner(id))];
    return {{.state = phase_of(gunner),
             .pose = {gunner.position.x, gunner.position.y, gunner.velocity.x, gunner.velocity.y,
                      stage::shown_degrees(gunner.angle)},
             .durability = gunner.durability,
             .kind = looks_->of_entry[gunner.entry]},
            name_of({gunner.entry, gunner.copy})};
  }

  void move(sortie_id id, const sortie_pose& pose) override {
    world_.move(live_gunner(id), {pose.x, pose.y});
  }

  void set_value(sortie_id id, std::string_view name, double value) override {
    if (!world_.set_value(live_gunner(id), name, value)) refuse_unknown_value(agent(id).name, name);
  }

  sortie_id spawn(std::string_view entry, const sortie_pose& pose, Events& events) override {
    const std::vector<stage::Entry>& entries = model().entries;
    const auto found = std::ranges::find_if(entries, [&](const stage::Entry& each) {
      return each.id == entry && each.can_be_copied();
    });
    if (found == entries.end()) {
      std::vector<std::string> all;
      for (const stage::Entry& each : entries) {
        if (each.can_be_copied()) all.push_back(each.id);
      }
      refuse_unknown_entry(entry, all);
    }
    const std::size_t noted = world_.events().size();
    const auto id =
        world_.spawn(static_cast<std::uint32_t>(found - entries.begin()), {pose.x, pose.y});
    note_events(noted, events);
    return id ? make_id(id->entry, id->copy) : 0;
  }

  void remove(sortie_id id, Events& events) override {
    const std::size_t noted = world_.events().size();
    if (!world_.remove(live_gunner(id)))
      refuse(SORTIE_BAD_ARGUMENT, "the player cannot be removed");
    note_events(noted, events);
  }

  void move_player(Vec2d to) override { player_to_ = to; }

  void steer_player(Vec2d direction, bool focus) override {
    const stage::Player& player = model().player;
    const Vec2d move = stage::player_move(direction, focus ? player.focus_speed : player.speed);
    player_to_ = model().field.area().clamp(world_.player() + move);
  }

  void hold_fire(bool holds) override { world_.hold_fire(holds); }

 private:
  [[nodiscard]] const stage::Model& model() const { return world_.model(); }
  [[nodiscard]] const stage::State& state() const { return world_.state(); }

  [[nodiscard]] stage::GunnerId live_gunner(sortie_id id) const {
    const stage::GunnerId gunner{number_in(id), serial_in(id)};
    if (gunner.entry >= model().entries.size() ||
        stage::find_gunner(state(), gunner) == stage::kNone) {
      refuse_dead_agent(id);
    }
    return gunner;
  }

  [[nodiscard]] std::string name_of(stage::GunnerId gunner) const {
    const std::string& id = model().entries[gunner.entry].id;
    return gunner.copy == 0 ? id : id + '#' + std::to_string(gunner.copy);
  }

  [[nodiscard]] const char* phase_of(const stage::Gunner& gunner) const {
    for (const stage::RunningPhase& running : state().phases) {
      const stage::Phase& phase = model().phases[running.phase];
      if (phase.entry == gunner.entry && gunner.copy == 0) return phase.id.c_str();
    }
    return "";
  }

  void put_bullets(const stage::Side& side, bool is_friendly, Columns& out, std::size_t at) const {
    // Plain pointers, since a store of a byte would make the compiler load each vector's again.
    double* const x = out.x.data();
    double* const y = out.y.data();
    double* const rotation = out.rotation.data();
    std::uint32_t* const kind = out.kind.data();
    std::uint8_t* const harmless = out.harmless.data();
    for (std::uint32_t row = 0, rows = side.rows(); row < rows; ++row) {
      if (!side.is_live(row)) continue;
      const stage::BulletTag& tag = side.tag(row);
      const Vec2d position = side.position(row);
      x[at] = position.x;
      y[at] = position.y;
      rotation[at] =
          stage::shown_degrees(tag.has_flight ? side.heading(model(), row) : tag.heading);
      kind[at] = looks_->of_bullet(tag.gun, is_friendly);
      harmless[at++] = tag.has_flight && side.is_harmless(model(), row) ? 1 : 0;
    }
  }

  void note_events(std::size_t first, Events& events) const {
    using Type = StepEvent::Type;
    for (const StepEvent& event : world_.events().subspan(first)) {
      const stage::GunnerId subject{event.subject, event.copy};
      const bool is_phase = event.type == Type::phase_began || event.type == Type::phase_ended;
      const std::uint32_t index = is_phase ? stage::find_gunner(state(), subject) : stage::kNone;
      const Vec2d at = index == stage::kNone ? event.position : state().gunners[index].position;
      events.push_back({{.type = event_type_of(event.type),
                         .kind = looks_->of_entry[subject.entry],
                         .id = make_id(subject.entry, subject.copy),
                         .state = is_phase ? model().phases[event.source].id.c_str() : "",
                         .x = at.x,
                         .y = at.y,
                         .amount = event.amount},
                        name_of(subject)});
    }
  }

  std::shared_ptr<const stage::LookTable> looks_;
  std::shared_ptr<const Catalogue> catalogue_;
  stage::World world_;
  std::optional<Vec2d> player_to_;  ///< In the next step.
  NotCopied<stage::FrameBuilder> frames_;
};

}  // namespace

std::unique_ptr<HostedWorld> host_stage(std::shared_ptr<const stage::Model> model) {
  return std::make_unique<HostedStage>(std::move(model));
}

}  // namespace sortie::api
