#include <fmt/core.h>

#include <cmath>

#include "api/handles.hpp"
#include "api/hosted_stage.hpp"
#include "api/loading.hpp"
#include "api/open_world.hpp"
#include "formats/source/text.hpp"

namespace sortie::api {
namespace {

using Worlds = Handles<sortie_world, OpenWorld>;

void require_in_range(std::initializer_list<double> numbers) {
  constexpr double kFarthest = 1e9;
  for (const double number : numbers) {
    if (std::abs(number) <= kFarthest) continue;
    refuse(SORTIE_BAD_ARGUMENT, fmt::format("{} is not a number from -1e9 to 1e9", number));
  }
}

const sortie_pose& checked_pose(const sortie_pose* given) {
  const sortie_pose& pose = *required(given, "the pose");
  require_in_range({pose.x, pose.y, pose.velocity_x, pose.velocity_y, pose.rotation});
  return pose;
}

template <class Edit>
int change(sortie_world* handle, Edit edit) {
  return status_of([&] { Worlds::find(handle)->change(edit); });
}

template <class Edit>
int change_stage(sortie_world* handle, Edit edit) {
  return change(handle,
                [&](HostedWorld& hosted, Events& events) { edit(hosted.as_stage(), events); });
}

double checked_size(double size, const char* name) {
  require_in_range({size});
  if (size < 0) refuse(SORTIE_BAD_ARGUMENT, fmt::format("{} is below 0", name));
  return size;
}

stage::Sides checked_sides(int sides) {
  if (sides < SORTIE_ENEMY_BULLETS || sides > SORTIE_ALL_BULLETS)
    refuse(SORTIE_BAD_ARGUMENT,
           "whose bullets must be 1 for the enemies', 2 for the player's, or 3");
  return {(sides & SORTIE_ENEMY_BULLETS) != 0, (sides & SORTIE_PLAYER_BULLETS) != 0};
}

stage::Zone checked_zone(const sortie_zone& zone) {
  require_in_range({zone.x, zone.y});
  const Vec2d corner{zone.x, zone.y};
  const Vec2d size{checked_size(zone.width, "the width"), checked_size(zone.height, "the height")};
  return {{corner, corner + size}, checked_size(zone.radius, "the radius")};
}

/// Runs `find_bullets` or `remove_bullets`, into the columns that it lends.
const sortie_columns* pick_bullets(sortie_world* handle, int whose, const sortie_zone* zone,
                                   const char* gun, Columns OpenWorld::*lent,
                                   void (HostedStage::*pick)(const stage::BulletFilter&,
                                                             Columns&)) {
  return result_of([&] {
    const auto open = Worlds::find(handle);
    Columns& out = (*open).*lent;
    open->change([&](HostedWorld& hosted, Events&) {
      HostedStage& stage = hosted.as_stage();
      (stage.*pick)({checked_sides(whose),
                     zone == nullptr ? std::nullopt : std::optional(checked_zone(*zone)),
                     stage.gun_named(gun == nullptr ? "" : gun)},
                    out);
    });
    return out.lend();
  });
}

}  // namespace
}  // namespace sortie::api

using namespace sortie::api;

sortie_world* sortie_open(const char* path, const sortie_options* options) {
  return result_of(
      [&] { return Worlds::add(std::make_shared<OpenWorld>(path, checked_options(options))); });
}

sortie_world* sortie_copy(const sortie_world* world) {
  return result_of([&] { return Worlds::add(std::make_shared<OpenWorld>(*Worlds::find(world))); });
}

void sortie_close(sortie_world* world) {
  status_of([&] { Worlds::close(world); });
}

int sortie_step(sortie_world* world) {
  return status_of([&] { Worlds::find(world)->step(); });
}

uint64_t sortie_hash(const sortie_world* world) {
  return result_of([&] { return Worlds::find(world)->hash(); });
}

const sortie_info* sortie_get_info(const sortie_world* world) {
  return result_of([&] { return Worlds::find(world)->info(); });
}

const sortie_columns* sortie_get_agents(const sortie_world* world) {
  return result_of([&] { return Worlds::find(world)->agents(); });
}

const sortie_columns* sortie_get_bullets(const sortie_world* world) {
  return result_of([&] { return Worlds::find(world)->bullets(); });
}

const sortie_columns* sortie_get_tails(const sortie_world* world) {
  return result_of([&] { return Worlds::find(world)->tails(); });
}

int sortie_pack_bullets(const sortie_world* world, sortie_texel* texels, size_t room,
                        size_t* count) {
  return status_of([&] {
    const auto open = Worlds::find(world);
    required(count, "the count");
    *count = open->sound_world().pack_bullets(
        {room == 0 ? texels : required(texels, "the list of texels"), room});
  });
}

const sortie_kind* sortie_get_kind(const sortie_world* world, uint32_t kind) {
  return result_of([&] {
    const auto open = Worlds::find(world);
    const std::vector<sortie_kind>& kinds = open->catalogue().kinds;
    if (kind < kinds.size()) return &kinds[kind];
    refuse(SORTIE_BAD_ARGUMENT,
           fmt::format("there is no kind {}: the world has {}", kind, kinds.size()));
  });
}

const sortie_event* sortie_get_event(const sortie_world* world, size_t index) {
  return result_of([&] { return Worlds::find(world)->event(index); });
}

sortie_id sortie_find(const sortie_world* world, const char* name) {
  return result_of([&] {
    const sortie_id id = Worlds::find(world)->sound_world().find(required(name, "the name"));
    if (id == 0) refuse(SORTIE_NOT_FOUND, "no live agent is called " + sortie::in_quotes(name));
    return id;
  });
}

const sortie_agent* sortie_get_agent(const sortie_world* world, sortie_id id) {
  return result_of([&] { return Worlds::find(world)->agent(id); });
}

int sortie_move(sortie_world* world, sortie_id id, const sortie_pose* pose) {
  return change(world, [&](HostedWorld& hosted, Events&) { hosted.move(id, checked_pose(pose)); });
}

int sortie_set_value(sortie_world* world, sortie_id id, const char* name, double value) {
  return change(world, [&](HostedWorld& hosted, Events&) {
    if (!std::isfinite(value)) refuse(SORTIE_BAD_ARGUMENT, "the value is not a finite number");
    hosted.set_value(id, required(name, "the name"), value);
  });
}

sortie_id sortie_spawn(sortie_world* world, const char* entry, const sortie_pose* pose) {
  sortie_id id = 0;
  const int status = change(world, [&](HostedWorld& hosted, Events& events) {
    id = hosted.spawn(required(entry, "the entry"), checked_pose(pose), events);
  });
  return status == SORTIE_OK ? id : 0;
}

int sortie_remove(sortie_world* world, sortie_id id) {
  return change(world, [&](HostedWorld& hosted, Events& events) { hosted.remove(id, events); });
}

int sortie_move_player(sortie_world* world, double x, double y) {
  return change_stage(world, [&](HostedStage& stage, Events&) {
    require_in_range({x, y});
    stage.move_player({x, y});
  });
}

int sortie_steer_player(sortie_world* world, int x, int y, int focus) {
  return change_stage(world, [&](HostedStage& stage, Events&) {
    if (x < -1 || x > 1 || y < -1 || y > 1) {
      refuse(SORTIE_BAD_ARGUMENT, "each part of a direction must be -1, 0 or 1");
    }
    stage.steer_player({static_cast<double>(x), static_cast<double>(y)}, focus != 0);
  });
}

int sortie_hold_fire(sortie_world* world, int hold) {
  return change_stage(world, [&](HostedStage& stage, Events&) { stage.hold_fire(hold != 0); });
}

int sortie_make_safe(sortie_world* world, int64_t ticks) {
  return change_stage(world, [&](HostedStage& stage, Events&) {
    if (ticks < 0) refuse(SORTIE_BAD_ARGUMENT, "the number of ticks is below 0");
    stage.make_safe(std::min(ticks, sortie::limits::kGameTicks));
  });
}

int sortie_set_graze_radius(sortie_world* world, double radius) {
  return change_stage(world, [&](HostedStage& stage, Events&) {
    stage.set_graze_radius(checked_size(radius, "the radius"));
  });
}

int sortie_damage(sortie_world* world, sortie_id id, double amount) {
  return change_stage(world, [&](HostedStage& stage, Events& events) {
    stage.damage(id, checked_size(amount, "the damage"), events);
  });
}

sortie_id sortie_arm(sortie_world* world, const char* gun, const sortie_pose* pose) {
  sortie_id id = 0;
  const int status = change_stage(world, [&](HostedStage& stage, Events& events) {
    id = stage.arm(gun == nullptr ? "" : gun, checked_pose(pose), events);
  });
  return status == SORTIE_OK ? id : 0;
}

int sortie_set_trigger(sortie_world* world, sortie_id id, int held) {
  return change_stage(world,
                      [&](HostedStage& stage, Events&) { stage.set_trigger(id, held != 0); });
}

const sortie_columns* sortie_find_bullets(sortie_world* world, int whose, const sortie_zone* zone,
                                          const char* gun) {
  return pick_bullets(world, whose, zone, gun, &OpenWorld::found, &HostedStage::find_bullets);
}

const sortie_columns* sortie_remove_bullets(sortie_world* world, int whose, const sortie_zone* zone,
                                            const char* gun) {
  return pick_bullets(world, whose, zone, gun, &OpenWorld::removed, &HostedStage::remove_bullets);
}

int sortie_set_walls(sortie_world* world, int whose, const sortie_zone* walls, size_t count) {
  return change_stage(world, [&](HostedStage& stage, Events&) {
    if (count > static_cast<std::size_t>(sortie::limits::kLiveThings))
      refuse(SORTIE_BAD_ARGUMENT, "this passes the limit of 1,000,000 walls");
    std::vector<sortie::stage::Zone> zones;
    for (std::size_t index = 0; index < count; ++index)
      zones.push_back(checked_zone(required(walls, "the list of walls")[index]));
    stage.set_walls(checked_sides(whose), zones);
  });
}
