#include "api/hosted_stage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "api/boundary.hpp"
#include "formats/source/text.hpp"

namespace sortie::api {
namespace {

using stage::kNone;
using stage::kPlayerEntry;

sortie_id id_of(stage::GunnerId gunner) { return make_id(gunner.entry, gunner.copy); }

std::shared_ptr<const stage::Model> with_muzzles(stage::Model model) {
  stage::add_muzzles(model);
  return std::make_shared<const stage::Model>(std::move(model));
}

/// The looks of the commands' frames, the player's even where a gun plays alone, and then those
/// that only a muzzle can bring.
std::shared_ptr<const stage::LookTable> looks_in_game(const stage::Model& written,
                                                      const stage::Model& played) {
  auto looks = std::make_shared<stage::LookTable>(written, std::vector<Verse>());
  if (written.alone) looks->add_gunner_looks(written);
  looks->add_bullet_looks(played);
  looks->of_entry.push_back(static_cast<std::uint32_t>(looks->info.looks.size()));
  looks->info.looks.push_back({.role = Role::agent, .label = played.entries.back().id});
  return looks;
}

sortie_sprite sprite_of(const stage::Sprite& sprite) {
  const Vec2d frame = sprite.region.max - sprite.region.min;
  return {sprite.region.min.x, sprite.region.min.y, frame.x,       frame.y,
          sprite.size.x,       sprite.size.y,       sprite.frames, sprite.frame_ticks,
          sprite.turns ? 1 : 0};
}

std::shared_ptr<const Catalogue> stage_catalogue(const stage::Model& model,
                                                 const stage::LookTable& looks) {
  auto catalogue = std::make_shared<Catalogue>(looks.info, model.ticks);
  catalogue->gun_names = stage::EventLister::value_info(model, looks).id_of_look;
  catalogue->sprites.reserve(looks.info.looks.size());  // Kinds point into it.
  for (std::uint32_t entry = kPlayerEntry + 1; entry < model.entries.size(); ++entry) {
    if (!model.alone) catalogue->kinds[looks.of_entry[entry]].table_id = model.enemy_of(entry).id;
  }
  for (std::uint32_t gun = 0; gun < model.guns.size(); ++gun) {
    const stage::BulletType& bullet = model.bullets[model.guns[gun].bullet];
    for (const bool is_friendly : {false, true}) {
      const std::uint32_t look = looks.of_bullet(gun, is_friendly);
      if (look == kNone) continue;
      sortie_kind& kind = catalogue->kinds[look];
      if (!model.alone) kind.table_id = bullet.id;
      kind.gun = catalogue->gun_names[look].c_str();
      if (bullet.sprite) kind.sprite = &catalogue->sprites.emplace_back(sprite_of(*bullet.sprite));
    }
  }
  return catalogue;
}

}  // namespace

HostedStage::HostedStage(const stage::Model& written)
    : world_(with_muzzles(written), {.lists_gone_shapes = false, .is_in_game = true}),
      looks_(looks_in_game(written, model())),
      catalogue_(stage_catalogue(model(), *looks_)) {}

std::unique_ptr<HostedWorld> HostedStage::clone() const {
  return std::make_unique<HostedStage>(*this);
}

void HostedStage::fill_info(sortie_info& info) const {
  const stage::GameState& game = world_.game();
  info.tick = state().tick;
  info.player = make_id(kPlayerEntry, 0);
  info.hits = state().totals.hits;
  info.score = state().totals.score;
  info.grazes = game.grazes;
  info.graze_radius = game.graze_radius;
  info.safe_ticks = std::max<std::int64_t>(game.safe_until - state().tick, 0);
}

void HostedStage::step(Events& events) {
  const Vec2d to = std::exchange(player_to_, std::nullopt).value_or(world_.player());
  if (world_.step(to) == Status::ok) note_events(0, events);
}

void HostedStage::list_agents(Columns& out) const {
  for (const stage::Gunner& gunner : state().gunners) {
    out.add_agent(id_of(gunner.id()), looks_->of_entry[gunner.entry], gunner.position,
                  stage::shown_degrees(gunner.angle));
  }
}

sortie_id HostedStage::find(std::string_view name) const {
  for (const stage::Gunner& gunner : state().gunners) {
    if (name.starts_with(model().entries[gunner.entry].id) && name_of(gunner.id()) == name) {
      return id_of(gunner.id());
    }
  }
  return 0;
}

Named<sortie_agent> HostedStage::agent(sortie_id id) const {
  const stage::Gunner& gunner = gunner_of(id);
  return {{.state = phase_of(gunner),
           .pose = {gunner.position.x, gunner.position.y, gunner.velocity.x, gunner.velocity.y,
                    stage::shown_degrees(gunner.angle)},
           .durability = gunner.durability,
           .kind = looks_->of_entry[gunner.entry]},
          name_of(gunner.id())};
}

void HostedStage::move(sortie_id id, const sortie_pose& pose) {
  const stage::Gunner& gunner = gunner_of(id);
  world_.move(gunner.id(), {pose.x, pose.y});
  if (gunner.is_muzzle) world_.turn(gunner.id(), pose.rotation);
}

void HostedStage::set_value(sortie_id id, std::string_view name, double value) {
  if (!world_.set_value(gunner_of(id).id(), name, value))
    refuse_unknown_value(agent(id).name, name);
}

sortie_id HostedStage::spawn(std::string_view entry, const sortie_pose& pose, Events& events) {
  const std::vector<stage::Entry>& entries = model().entries;
  const auto found = std::ranges::find_if(
      entries, [&](const stage::Entry& each) { return each.id == entry && each.can_be_copied(); });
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
  return id ? id_of(*id) : 0;
}

void HostedStage::remove(sortie_id id, Events& events) {
  const std::size_t noted = world_.events().size();
  if (!world_.remove(gunner_of(id).id()))
    refuse(SORTIE_BAD_ARGUMENT, "the player cannot be removed");
  note_events(noted, events);
}

void HostedStage::skip_to(std::string_view verse, Events& events) {
  std::vector<std::string> ids;
  std::vector<stage::PracticeStart> starts;
  for (const stage::Phase& phase : model().phases) {
    starts.push_back({.phase = static_cast<std::uint32_t>(ids.size())});
    ids.push_back(phase.id);
  }
  for (const Verse& plain : model().verses) {
    starts.push_back({.verse = static_cast<std::uint32_t>(ids.size() - model().phases.size())});
    ids.push_back(plain.id);
  }
  const auto found = std::ranges::find(ids, verse);
  if (found == ids.end()) {
    refuse(SORTIE_NOT_FOUND, "there is no verse or phase " + in_quotes(verse),
           ids.empty() ? "" : suggestion(verse, ids, "verses and phases"));
  }
  if (!world_.skip_to(starts[found - ids.begin()]))
    refuse(SORTIE_NOT_FOUND, "the stage never comes to " + in_quotes(verse));
  note_events(0, events);
}

void HostedStage::steer_player(Vec2d direction, bool focus) {
  const stage::Player& player = model().player;
  const Vec2d move = stage::player_move(direction, focus ? player.focus_speed : player.speed);
  player_to_ = model().field.area().clamp(world_.player() + move);
}

void HostedStage::damage(sortie_id id, double amount, Events& events) {
  const stage::Gunner& gunner = gunner_of(id);
  if (gunner.entry == kPlayerEntry || gunner.is_muzzle)
    refuse(SORTIE_BAD_ARGUMENT, in_quotes(agent(id).name) + " is no enemy, and has no durability");
  const std::size_t noted = world_.events().size();
  world_.damage(gunner.id(), amount);
  note_events(noted, events);
}

sortie_id HostedStage::arm(std::string_view gun, const sortie_pose& pose, Events& events) {
  const std::vector<stage::Mount>& mounts = model().mounts;
  const auto is_on_muzzle = [&](const stage::Mount& mount) {
    return mount.entry + 1 == model().entries.size();
  };
  const std::uint32_t wanted = gun_named(gun);
  if (wanted == kNone && std::ranges::count_if(mounts, is_on_muzzle) != 1)
    refuse(SORTIE_BAD_ARGUMENT, "name the gun: the file does not have exactly one");
  const auto found = std::ranges::find_if(mounts, [&](const stage::Mount& mount) {
    return is_on_muzzle(mount) && (wanted == kNone || mount.gun == wanted);
  });
  if (found == mounts.end()) {
    refuse(SORTIE_BAD_ARGUMENT, in_quotes(gun) + " is written inside another gun",
           "give it a row of its own");
  }
  const std::size_t noted = world_.events().size();
  const auto id = world_.arm(static_cast<std::uint32_t>(found - mounts.begin()), {pose.x, pose.y},
                             pose.rotation);
  note_events(noted, events);
  return id ? id_of(*id) : 0;
}

std::uint32_t HostedStage::gun_named(std::string_view name) const {
  if (name.empty()) return kNone;
  const std::string by_id = fmt::format("gun {}", name);
  const auto guns = static_cast<std::uint32_t>(model().guns.size());
  for (std::uint32_t gun = 0; gun < guns; ++gun) {
    if (name_of_gun(gun) == name || name_of_gun(gun) == by_id) return gun;
  }
  std::vector<std::string> all;
  for (std::uint32_t gun = 0; gun < guns; ++gun) all.emplace_back(name_of_gun(gun));
  refuse(SORTIE_NOT_FOUND, "there is no gun " + in_quotes(name),
         all.empty() ? "" : "guns are " + listed(all));
}

const stage::Gunner& HostedStage::gunner_of(sortie_id id) const {
  const stage::GunnerId gunner{number_in(id), serial_in(id)};
  const std::uint32_t index =
      gunner.entry < model().entries.size() ? stage::find_gunner(state(), gunner) : kNone;
  if (index == kNone) refuse_dead_agent(id);
  return state().gunners[index];
}

std::string HostedStage::name_of(stage::GunnerId gunner) const {
  const std::string& id = model().entries[gunner.entry].id;
  return gunner.copy == 0 ? id : id + '#' + std::to_string(gunner.copy);
}

const char* HostedStage::name_of_gun(std::uint32_t gun) const {
  const std::uint32_t look = looks_->of_bullet(gun, false);
  return look == kNone ? "" : catalogue_->kinds[look].gun;
}

const char* HostedStage::phase_of(const stage::Gunner& gunner) const {
  for (const stage::RunningPhase& running : state().phases) {
    const stage::Phase& phase = model().phases[running.phase];
    if (phase.entry == gunner.entry && gunner.copy == 0) return phase.id.c_str();
  }
  return "";
}

void HostedStage::note_events(std::size_t first, Events& events) const {
  using Type = StepEvent::Type;
  for (const StepEvent& event : world_.events().subspan(first)) {
    const stage::GunnerId subject{event.subject, event.copy};
    const bool is_phase = event.type == Type::phase_began || event.type == Type::phase_ended;
    const bool has_gun =
        event.source != kNone && (event.type == Type::fired || event.type == Type::hit ||
                                  event.type == Type::destroyed || event.type == Type::grazed);
    const std::uint32_t index = is_phase ? stage::find_gunner(state(), subject) : kNone;
    const Vec2d at = index == kNone ? event.position : state().gunners[index].position;
    events.push_back({{.type = event_type_of(event.type),
                       .kind = looks_->of_entry[subject.entry],
                       .id = id_of(subject),
                       .state = is_phase ? model().phases[event.source].id.c_str() : "",
                       .x = at.x,
                       .y = at.y,
                       .amount = event.amount,
                       .gun = has_gun ? name_of_gun(event.gun) : ""},
                      name_of(subject)});
  }
}

}  // namespace sortie::api
