#include <fmt/core.h>

#include <cmath>

#include "api/handles.hpp"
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
  return change(world, [&](HostedWorld& hosted, Events&) {
    require_in_range({x, y});
    hosted.move_player({x, y});
  });
}

int sortie_steer_player(sortie_world* world, int x, int y, int focus) {
  return change(world, [&](HostedWorld& hosted, Events&) {
    if (x < -1 || x > 1 || y < -1 || y > 1) {
      refuse(SORTIE_BAD_ARGUMENT, "each part of a direction must be -1, 0 or 1");
    }
    hosted.steer_player({static_cast<double>(x), static_cast<double>(y)}, focus != 0);
  });
}

int sortie_hold_fire(sortie_world* world, int hold) {
  return change(world, [&](HostedWorld& hosted, Events&) { hosted.hold_fire(hold != 0); });
}
