#include <rapidcheck.h>

#include <array>
#include <catch2/catch.hpp>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>
#include <set>

#include "api/open_worlds.hpp"
#include "sortie/core/hash.hpp"
#include "sortie/core/random.hpp"

namespace sortie::test {
namespace {

constexpr std::array kPlayable{"fixtures/scenes/triangle-escort.json",
                               "fixtures/scenes/low-hp-charge.json",
                               "fixtures/scenes/guard.json",
                               "fixtures/scenes/crossing.json",
                               "fixtures/scenes/squad-door.json",
                               "fixtures/scenes/change-of-leader.json",
                               "fixtures/scenes/flock.json",
                               "fixtures/scenes/flanker-and-platform.json",
                               "fixtures/scenes/recorded-lead.json",
                               "fixtures/scenes/patrol.json",
                               "fixtures/game/checks/squad.json",
                               "fixtures/stages/citadel.json",
                               "fixtures/stages/oracle/stage.json",
                               "fixtures/stages/weaver/stage.json",
                               "fixtures/guns/bounce.json",
                               "fixtures/stages/unity/stage.json",
                               "fixtures/starters/stage.json",
                               "fixtures/guns/lasers.json",
                               "fixtures/guns/homing.json",
                               "fixtures/bulletml/fireworks.xml"};

/// Each of those, at its start and well into its run, opened once.
const std::vector<WorldHandle>& specimens() {
  static const std::vector<WorldHandle> all = [] {
    std::vector<WorldHandle> worlds;
    for (const char* path : kPlayable) {
      worlds.push_back(owned(sortie_open(path, nullptr)));
      for (const int ticks : {100, 500}) {
        worlds.push_back(owned(sortie_copy(worlds.back().get())));
        REQUIRE(step_times(worlds.back().get(), ticks));
      }
    }
    return worlds;
  }();
  return all;
}

/// Makes calls with arguments of every sort, sound and not, and folds all that comes back.
class Caller {
 public:
  explicit Caller(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t end) { return random_.next() % end; }
  template <class List>
  auto one_of(const List& list) {
    return list[below(list.size())];
  }

  /// Returns whether the call went well.
  bool call(sortie_world* world) {
    const sortie_id id = one_of(ids_);
    const std::string text = one_of(names_);
    const char* const name = below(20) == 0 ? nullptr : text.c_str();
    const sortie_pose pose{number(), number(), number(), number(), number()};
    const sortie_pose* const where = below(20) == 0 ? nullptr : &pose;
    const std::array turns{-1, 0, 1, 1, 2, INT32_MIN};
    const int turn = one_of(turns);
    const std::array zones{sortie_zone{pose.x, pose.y, 0, 0, pose.rotation / 4},
                           sortie_zone{pose.y, pose.x, pose.velocity_x, pose.velocity_y / 9, 0}};
    const sortie_zone* const zone = below(4) == 0 ? nullptr : &zones[below(2)];
    const char* const gun = below(2) == 0 ? nullptr : one_of(std::array{"1", "2", "gun 5", name});
    const int whose = one_of(std::array{1, 1, 2, 3, 3, 0});
    switch (below(30)) {
      case 0:
        return sortie_move(world, id, where) == SORTIE_OK;
      case 1:
        return sortie_set_value(world, id, below(2) == 0 ? "hp" : name, pose.x) == SORTIE_OK;
      case 2:
      case 3:
        return saw(sortie_spawn(world, name, where));
      case 4:
        return sortie_remove(world, id) == SORTIE_OK;
      case 5:
        return sortie_move_player(world, pose.x, pose.y) == SORTIE_OK;
      case 6:
        return sortie_steer_player(world, turn, one_of(turns), turn) == SORTIE_OK;
      case 7:
        return sortie_hold_fire(world, turn) == SORTIE_OK;
      case 8:
        return saw(sortie_find(world, name));
      case 9:
        return saw(sortie_get_agent(world, id));
      case 10:
        return saw(sortie_get_event(world, below(4)));
      case 11:
        return saw(sortie_get_kind(world, below(8)));
      case 12:
      case 13:
        return saw(world, sortie_get_agents(world));
      case 14:
        return saw(world, sortie_get_bullets(world));
      case 15:
        return saw(world, sortie_find_bullets(world, whose, zone, gun));
      case 16:
        return saw(world, sortie_remove_bullets(world, whose, zone, gun));
      case 17:
        return sortie_set_walls(world, whose, zones.data(), below(3)) == SORTIE_OK;
      case 18:
        return sortie_damage(world, id, pose.x) == SORTIE_OK;
      case 19:
        return saw(sortie_arm(world, gun, where));
      case 20:
        return sortie_set_trigger(world, id, turn) == SORTIE_OK;
      case 21:
        return sortie_make_safe(world, one_of(std::array<std::int64_t, 4>{-1, 0, 9, INT64_MAX})) ==
               SORTIE_OK;
      case 22:
        return sortie_set_graze_radius(world, pose.x) == SORTIE_OK;
      case 23:
        return saw(world, sortie_get_tails(world));
      case 24:
        return saw_texels(world);
      default:
        return step_times(world, 1 + static_cast<int>(below(6)));
    }
  }

  [[nodiscard]] std::uint64_t digest() const { return digest_; }

 private:
  double number() {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    if (below(12) > 0) return static_cast<double>(below(400));
    return one_of(std::array{0.0, 1e9, -1e9, 1e-310, 1e300, -kInfinity, std::nan("")});
  }

  bool saw(sortie_id id) {
    digest_ = hash_step(digest_, id);
    ids_.push_back(id);
    return id != 0;
  }

  /// A kind's name is an entry of a scene, and an agent's may be one of a stage.
  template <class Record>
  bool saw(const Record* record) {
    if (record == nullptr) return false;
    digest_ = hash_step(digest_, hash_text(names_.emplace_back(record->name)));
    return true;
  }

  bool saw(sortie_world* world, const sortie_columns* columns) {
    if (columns == nullptr) return false;
    const std::uint32_t kinds = sortie_get_info(world)->kind_count;
    std::set<sortie_id> distinct;
    for (std::size_t row = 0; row < columns->count; ++row) {
      RC_ASSERT(columns->kind[row] < kinds);
      RC_ASSERT(std::isfinite(columns->x[row] + columns->y[row] + columns->rotation[row]));
      if (columns->id != nullptr) {
        RC_ASSERT(distinct.insert(columns->id[row]).second);
      } else {
        digest_ = hash_step(hash_step(digest_, columns->bullet_id[row]), columns->age[row]);
      }
    }
    for (int i = 0; i < 3 && !distinct.empty(); ++i) {
      const std::size_t row = below(columns->count);
      const sortie_agent* const agent = sortie_get_agent(world, columns->id[row]);
      RC_ASSERT(saw(columns->id[row]) && saw(agent) && agent->pose.x == columns->x[row]);
      saw(sortie_get_kind(world, agent->kind));
    }
    digest_ = hash_step(digest_, columns->count);
    return true;
  }

  /// Gives exactly the room that is asked for, so that a sanitizer sees a texel too many.
  bool saw_texels(sortie_world* world) {
    std::size_t count = 0;
    if (sortie_pack_bullets(world, nullptr, 0, &count) != SORTIE_OK) return false;
    std::vector<sortie_texel> texels(count, {.look = -1});
    sortie_pack_bullets(world, texels.data(), count, &count);
    if (count > 0) RC_ASSERT(texels.back().look >= 0);
    const sortie_info& info = *sortie_get_info(world);
    digest_ = hash_step(hash_step(hash_step(digest_, count), info.grazes), info.hits);
    return true;
  }

  Random random_;
  std::vector<sortie_id> ids_{0, 1, 2, UINT64_MAX, sortie_id{1} << 32};
  std::vector<std::string> names_{"", "\xff"};
  std::uint64_t digest_ = 0;
};

void check_stale(Caller& caller, sortie_world* world) {
  RC_ASSERT(!caller.call(world));
  RC_ASSERT(std::strstr(sortie_error(), "the handle is") != nullptr);
  // As plain truths: rapidcheck would try to print what an opaque handle points to.
  RC_ASSERT(static_cast<bool>(sortie_copy(world) == nullptr && sortie_get_info(world) == nullptr));
  RC_ASSERT(sortie_hash(world) == 0U && sortie_step(world) == SORTIE_BAD_HANDLE);
  RC_ASSERT(sortie_autotiler_place(reinterpret_cast<sortie_autotiler*>(world), 0, 0) == nullptr);
  sortie_close(world);
}

}  // namespace

TEST_CASE("random calls, with stale handles and null pointers among them, give only errors") {
  specimens();
  CHECK(rc::check([](std::uint64_t seed) {
    Caller caller(seed);
    int on_the_stack = 0;
    std::vector<sortie_world*> stale{nullptr, reinterpret_cast<sortie_world*>(&on_the_stack)};
    WorldHandle world = owned(sortie_copy(specimens()[caller.below(specimens().size())].get()));
    int successes = 0;
    for (int turn = 0; turn < 400; ++turn) {
      successes += caller.call(world.get()) ? 1 : 0;
      if (turn % 20 != 0) continue;
      if (sortie_world* const copy = sortie_copy(world.get())) {
        stale.push_back(world.get());
        world.reset(copy);
      }
      check_stale(caller, caller.one_of(stale));
    }
    RC_ASSERT(successes > 50 || sortie_step(world.get()) == SORTIE_FAILED);
  }));
}

TEST_CASE("a copy that is given the same calls ends on the same hash") {
  specimens();
  CHECK(rc::check([](std::uint64_t seed) {
    Caller caller(seed);
    const WorldHandle world =
        owned(sortie_copy(specimens()[caller.below(specimens().size())].get()));
    for (int turn = 0; turn < 60; ++turn) caller.call(world.get());
    const WorldHandle copy = owned(sortie_copy(world.get()));
    RC_PRE(static_cast<bool>(copy));
    const auto play_on = [&](sortie_world* played) {
      Caller same = caller;
      for (int turn = 0; turn < 150; ++turn) same.call(played);
      return std::pair(sortie_hash(played), same.digest());
    };
    const std::uint64_t before = sortie_hash(copy.get());
    const auto first = play_on(world.get());
    RC_ASSERT(sortie_hash(copy.get()) == before);
    RC_ASSERT(play_on(copy.get()) == first);
  }));
}

TEST_CASE("an autotiler's changes add up to the tiles of its cells, in whatever order they came") {
  using Tiles = std::map<std::pair<int, int>, std::array<int, 3>>;
  const auto apply = [](const sortie_tile_changes* changes, Tiles& tiles) {
    for (std::size_t i = 0; i < changes->count; ++i) {
      const std::pair at{changes->x[i], changes->y[i]};
      const std::array tile{changes->atlas_x[i], changes->atlas_y[i], changes->alternative[i]};
      const bool is_a_change = tiles.contains(at) ? tiles[at] != tile : tile[0] >= 0;
      RC_ASSERT(is_a_change);
      tiles[at] = tile;
      if (tile[0] < 0) tiles.erase(at);
    }
  };
  CHECK(rc::check([&](std::uint64_t seed) {
    Caller caller(seed);
    const char* const layout =
        caller.one_of(std::array{"terrains[0].layout=standard", "terrains[0].layout=edge16"});
    const sortie_options options{.size = sizeof options, .overrides = &layout, .override_count = 1};
    sortie_autotiler* const edited =
        sortie_autotiler_open("fixtures/levels/terrain.json", 0, &options);
    sortie_autotiler* const fresh =
        sortie_autotiler_open("fixtures/levels/terrain.json", 0, &options);
    RC_ASSERT(static_cast<bool>(edited != nullptr && fresh != nullptr));
    std::set<std::pair<int, int>> solid;
    Tiles kept, rebuilt;
    for (int turn = 0; turn < 100; ++turn) {
      const std::pair<int, int> at{caller.below(6), caller.below(6)};
      const bool places = solid.erase(at) == 0 && solid.insert(at).second;
      apply((places ? sortie_autotiler_place : sortie_autotiler_erase)(edited, at.first, at.second),
            kept);
    }
    for (const auto& [x, y] : solid) apply(sortie_autotiler_place(fresh, x, y), rebuilt);
    RC_ASSERT(kept == rebuilt);
    RC_ASSERT(sortie_autotiler_place(fresh, INT32_MAX, 0) == nullptr);
    RC_ASSERT(sortie_autotiler_test_solid(fresh, 0, 0, 0, nullptr) == SORTIE_BAD_ARGUMENT);
    RC_ASSERT(sortie_step(reinterpret_cast<sortie_world*>(fresh)) == SORTIE_BAD_HANDLE);
    sortie_autotiler_close(edited);
    sortie_autotiler_close(fresh);
    RC_ASSERT(sortie_autotiler_erase(fresh, 0, 0) == nullptr);
  }));
}

}  // namespace sortie::test
