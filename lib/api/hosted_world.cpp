#include "api/hosted_world.hpp"

#include <fmt/core.h>

#include "api/boundary.hpp"
#include "formats/source/text.hpp"

namespace sortie::api {
namespace {

// The header's numbers are released, so the runtime's must go on matching them.
static_assert(static_cast<int>(Role::player) == SORTIE_ROLE_PLAYER &&
              static_cast<int>(Role::enemy) == SORTIE_ROLE_ENEMY &&
              static_cast<int>(Role::bullet) == SORTIE_ROLE_BULLET &&
              static_cast<int>(Role::shot) == SORTIE_ROLE_SHOT);
static_assert(static_cast<int>(BulletShape::needle) == SORTIE_SHAPE_NEEDLE &&
              static_cast<int>(BulletShape::ring) == SORTIE_SHAPE_RING);

}  // namespace

Catalogue::Catalogue(RunInfo of_run, std::int64_t ticks)
    : info(std::move(of_run)), last_tick(ticks) {
  for (const Look& look : info.looks) {
    kinds.push_back({.name = look.label.c_str(),
                     .table_id = -1,
                     .radius = look.radius,
                     .length = look.length,
                     .role = static_cast<std::int32_t>(look.role),
                     .shape = static_cast<std::int32_t>(look.shape),
                     .color = look.rgb ? static_cast<std::int32_t>(*look.rgb) : -1,
                     .gun = ""});
  }
}

sortie_event_type event_type_of(StepEvent::Type type) {
  using Type = StepEvent::Type;
  switch (type) {
    case Type::spawned:
      return SORTIE_EVENT_SPAWNED;
    case Type::entered:
      return SORTIE_EVENT_ENTERED;
    case Type::fired:
      return SORTIE_EVENT_FIRED;
    case Type::hit:
      return SORTIE_EVENT_HIT;
    case Type::destroyed:
      return SORTIE_EVENT_DESTROYED;
    case Type::removed:
      return SORTIE_EVENT_REMOVED;
    case Type::phase_began:
      return SORTIE_EVENT_PHASE_BEGAN;
    case Type::phase_ended:
      return SORTIE_EVENT_PHASE_ENDED;
    case Type::grazed:
      return SORTIE_EVENT_GRAZED;
    case Type::state_changed:
      break;
  }
  return SORTIE_EVENT_STATE_CHANGED;
}

void refuse_dead_agent(sortie_id id) {
  refuse(SORTIE_NOT_FOUND, fmt::format("no live agent has the id {}", id));
}

void refuse_unknown_value(const std::string& agent, std::string_view name) {
  refuse(SORTIE_NOT_FOUND, fmt::format("{} has no value {}", in_quotes(agent), in_quotes(name)),
         "declare it in the agent's `values`");
}

void refuse_unknown_entry(std::string_view entry, std::span<const std::string> all) {
  refuse(SORTIE_NOT_FOUND, fmt::format("there is no entry {} to spawn from", in_quotes(entry)),
         all.empty() ? "" : suggestion(entry, all, "entries"));
}

HostedStage& HostedWorld::as_stage() {
  refuse(SORTIE_BAD_ARGUMENT,
         "only a stage, a gun or BulletML has a player and bullets, and this is a scene",
         "move its agents by their ids");
}

}  // namespace sortie::api
