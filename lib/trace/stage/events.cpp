#include <fmt/core.h>

#include "trace/stage/frames.hpp"

namespace sortie::stage {
namespace {

/// By gun: `gun 3`, or `gun 3 child` and `gun 3 trail` for those that are written inside it.
std::vector<std::string> gun_ids(const Model& model) {
  std::vector<std::string> ids(model.guns.size());
  for (std::uint32_t root = 0; root < model.guns.size(); ++root) {
    if (model.guns[root].is_in_place) continue;
    const std::int64_t number = model.guns[root].id;
    ids[root] = model.alone && number == 0 ? "gun" : fmt::format("gun {}", number);
    for (std::vector<std::uint32_t> waiting{root}; !waiting.empty();) {
      const std::uint32_t parent = waiting.back();
      waiting.pop_back();
      for (const auto& [gun, word] : {std::pair(model.guns[parent].child, " child"),
                                      std::pair(model.guns[parent].trail, " trail")}) {
        if (gun == kNone || !model.guns[gun].is_in_place || !ids[gun].empty()) continue;
        ids[gun] = ids[parent] + word;
        waiting.push_back(gun);
      }
    }
  }
  return ids;
}

void list_first_values(const Model& model, EventSink& sink) {
  const auto list_point = [&](std::string_view name, Vec2d point) {
    sink.take(0, {.name = name, .value = {.numbers = std::array{point.x, point.y}}});
  };
  sink.take_number(0, {}, "tick_rate", model.tick_rate);
  list_point("field_position", model.field.min);
  list_point("field_size", model.field.size);
  sink.take_number(0, {}, "margin", model.field.margin);
  const std::string& player = model.entries[kPlayerEntry].id;
  sink.take_number(0, player, "radius", model.player.radius);
  if (model.alone) return;
  sink.take_number(0, player, "move_speed", model.player.speed);
  sink.take_number(0, player, "focus_speed", model.player.focus_speed);
  if (model.player.graze_radius > 0)
    sink.take_number(0, player, "graze_radius", model.player.graze_radius);
  sink.take_number(0, player, "score", 0);
}

void list_gun(const Model& model, std::uint32_t index, std::int64_t tick, std::string_view id,
              EventSink& sink) {
  const Gun& gun = model.guns[index];
  sink.take_number(tick, id, "damage", gun.damage);
  sink.take_number(tick, id, "radius", model.bullet_radius(index));
  if (gun.length > 0) sink.take_number(tick, id, "length", gun.length);
  if (gun.warn_ticks > 0)
    sink.take_number(tick, id, "warning", static_cast<double>(gun.warn_ticks));
  if (gun.varies(Slot::warn_ticks))
    sink.take(tick,
              {.id = id, .name = "warning", .value = {gun.formulas->of(Slot::warn_ticks)->text}});
  if (gun.tail_ticks > 0) sink.take_number(tick, id, "tail", static_cast<double>(gun.tail_ticks));
}

void list_enemy(const EnemyType& enemy, std::int64_t tick, std::string_view id, EventSink& sink) {
  sink.take(tick, {Event::Type::spawn, id, fmt::format("enemy {}", enemy.id)});
  sink.take_number(tick, id, "durability", enemy.durability);
  sink.take_number(tick, id, "radius", enemy.radius);
  if (enemy.contact_damage > 0) sink.take_number(tick, id, "damage", enemy.contact_damage);
  if (enemy.score != 0) sink.take_number(tick, id, "score", static_cast<double>(enemy.score));
}

/// The run may end before the phase does, so what would end it is listed at its start.
void list_phase(const Phase& phase, std::int64_t tick, std::string_view id, EventSink& sink) {
  sink.take(tick, {Event::Type::phase, id, phase.id, {"began"}});
  sink.take_number(tick, id, "phase_ticks", static_cast<double>(phase.ticks));
  if (phase.loop_ticks > 0)
    sink.take_number(tick, id, "loop_ticks", static_cast<double>(phase.loop_ticks));
  sink.take_number(tick, id, "until_durability", phase.until_durability.value_or(0));
  sink.take(
      tick,
      {.id = id, .name = "clears_bullets", .value = {phase.clears_bullets ? "true" : "false"}});
}

}  // namespace

void EventLister::list(const World& world, EventSink& sink) {
  const Model& model = world.model();
  if (world.tick() == 0) {
    gun_ids_ = gun_ids(model);
    has_fired_.assign(model.guns.size(), false);
    was_hit_.assign(model.entries.size(), false);
    return list_first_values(model, sink);
  }
  bool has_enemy_hits = false;
  for (const StepEvent& event : world.events()) {
    list_event(world, event, sink);
    if (event.type == StepEvent::Type::hit && event.subject != kPlayerEntry)
      was_hit_[event.subject] = has_enemy_hits = true;
  }
  if (!has_enemy_hits) return;
  for (const Gunner& enemy : world.state().gunners) {
    if (!was_hit_[enemy.entry]) continue;
    was_hit_[enemy.entry] = false;
    sink.take_number(world.tick(), model.entries[enemy.entry].id, "durability", enemy.durability);
  }
  sink.take_number(world.tick(), model.entries[kPlayerEntry].id, "score",
                   static_cast<double>(world.state().totals.score));
}

void EventLister::list_event(const World& world, const StepEvent& event, EventSink& sink) {
  const Model& model = world.model();
  const std::int64_t tick = world.tick();
  const std::string& id = model.entries[event.subject].id;
  switch (event.type) {
    case StepEvent::Type::fired:
      if (!has_fired_[event.gun]) list_gun(model, event.gun, tick, gun_ids_[event.gun], sink);
      has_fired_[event.gun] = true;
      break;
    case StepEvent::Type::spawned:
      if (!model.alone) list_enemy(model.enemy_of(event.subject), tick, id, sink);
      break;
    case StepEvent::Type::hit:
      sink.take(tick, {Event::Type::hit,
                       id,
                       event.source == kNone ? std::string_view("body") : gun_ids_[event.gun],
                       {.numbers = {&event.amount, 1}}});
      break;
    case StepEvent::Type::destroyed:
      sink.take(tick, {Event::Type::death, id});
      break;
    case StepEvent::Type::removed:
      sink.take(tick, {Event::Type::removal, id});
      break;
    case StepEvent::Type::phase_began:
      list_phase(model.phases[event.source], tick, id, sink);
      break;
    case StepEvent::Type::phase_ended:
      sink.take(tick, {Event::Type::phase, id, model.phases[event.source].id, {"ended"}});
      break;
    default:
      break;
  }
}

ValueInfo EventLister::value_info(const Model& model, const LookTable& looks) {
  ValueInfo info{{"clears_bullets", "damage", "durability", "focus_speed", "graze_radius", "length",
                  "loop_ticks", "move_speed", "phase_ticks", "radius", "score", "tail",
                  "until_durability", "warning"}};
  info.id_of_look.resize(looks.info.looks.size());
  const std::vector<std::string> ids = gun_ids(model);
  for (std::uint32_t gun = 0; gun < ids.size(); ++gun) {
    for (const bool is_friendly : {false, true}) {
      if (const std::uint32_t look = looks.of_bullet(gun, is_friendly); look != kNone)
        info.id_of_look[look] = ids[gun];
    }
  }
  return info;
}

}  // namespace sortie::stage
