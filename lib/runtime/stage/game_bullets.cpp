// What a game can ask of bullets and do to them, and what a step keeps so that it can.
#include <algorithm>
#include <utility>

#include "runtime/stage/world.hpp"

namespace sortie::stage {
namespace {

bool is_listed_before(const BulletSighting& a, const BulletSighting& b) {
  return std::pair(!a.is_friendly, a.born) < std::pair(!b.is_friendly, b.born);
}

BulletSighting sighting_of(const Step& step, const Side& side, std::uint32_t row) {
  return {side.tag(row).born,
          side.position(row),
          side.heading(step.model, row),
          static_cast<std::uint32_t>(side.tag(row).gun),
          &side == &step.state.friendly,
          side.is_harmless(step.model, row)};
}

/// Calls `visit` with what a live bullet swept in the last step, and with each piece of its tail.
/// A laser that gives its warning has swept only its beam.
template <class Visit>
void each_shape(const Step& step, const Side& side, std::uint32_t row, Visit visit) {
  SweptShape circle = swept_circle(step.model, step.state, side, row);
  if (!side.tag(row).has_flight) return visit(circle);
  const Gun& gun = step.model.guns[side.tag(row).gun];
  const Volley& volley = side.flights.volley_of(row);
  if (const std::optional<SweptShape> shape = shape_flight(gun, side, row, circle)) {
    visit(*shape);
  } else {
    circle.beam = side.flights.way(volley.first_flight + (row - volley.first_row)) * gun.length;
    visit(circle);
  }
  if (gun.tail_ticks == 0) return;
  side.each_tail_piece(gun, volley, row, 1, gun.tail_ticks + 1, [&](Vec2d newer, Vec2d older) {
    visit(SweptShape{.id = circle.id, .to = newer, .radius = circle.radius, .beam = older - newer});
  });
}

/// Lists in `Scratch::indices` the live rows whose circles may have swept `box`.
std::vector<std::uint32_t>& rows_near(const Step& step, const Side& side, const Box2d& box) {
  // A little more than is needed, so that rounding never hides a bullet from the exact test.
  constexpr double kSlack = 1.001;
  const double widest = side.widest_radius;
  side.list_near((box.min + box.max) / 2.0,
                 ((box.max - box.min) / 2.0 + Vec2d{widest, widest}) * kSlack,
                 step.scratch.indices);
  return step.scratch.indices;
}

/// Lists in `Scratch::indices`, in order, the live rows that may have swept `zone`.
std::span<const std::uint32_t> rows_to_test(const Step& step, const Side& side,
                                            const std::optional<Zone>& zone) {
  std::vector<std::uint32_t>& rows = step.scratch.indices;
  const auto add_live = [&](std::uint32_t first, std::uint32_t count) {
    for (std::uint32_t row = first; row < first + count; ++row) {
      if (side.is_live(row)) rows.push_back(row);
    }
  };
  if (!zone) {
    rows.clear();
    add_live(0, side.rows());
    return rows;
  }
  const auto near_count = std::ssize(rows_near(step, side, zone->bounds()));
  for (const Volley& volley : side.flights.volleys) {
    const Gun& gun = step.model.guns[volley.gun];
    if (gun.length > 0 || gun.tail_ticks > 0) add_live(volley.first_row, volley.count);
  }
  std::inplace_merge(rows.begin(), rows.begin() + near_count, rows.end());
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

/// Replaces what `out` holds with the bullets that `filter` picks, those that have gone included.
void list_picked(const Step& step, const BulletFilter& filter, std::vector<BulletSighting>& out) {
  const auto is_of_gun = [&](std::uint32_t gun) {
    return filter.gun == kNone || filter.gun == gun;
  };
  out.clear();
  for (const bool is_friendly : {true, false}) {
    if (!filter.sides.has(is_friendly)) continue;
    const Side& side = step.state.side(is_friendly);
    for (const std::uint32_t row : rows_to_test(step, side, filter.zone)) {
      if (!is_of_gun(side.tag(row).gun)) continue;
      bool is_picked = !filter.zone;
      if (filter.zone) {
        each_shape(step, side, row, [&](const SweptShape& shape) {
          is_picked = is_picked || filter.zone->is_swept_by(shape);
        });
      }
      if (is_picked) out.push_back(sighting_of(step, side, row));
    }
  }
  if (!filter.zone) return;
  const std::size_t live_count = out.size();
  for (const auto& [shape, bullet] : step.state.game->passages) {
    if (filter.sides.has(bullet.is_friendly) && is_of_gun(bullet.gun) &&
        filter.zone->is_swept_by(shape)) {
      out.push_back(bullet);
    }
  }
  if (out.size() == live_count) return;
  std::ranges::stable_sort(out, is_listed_before);
  out.erase(std::unique(out.begin(), out.end(),
                        [](const auto& a, const auto& b) { return a.born == b.born; }),
            out.end());
}

/// The share of its move after which a bullet first touches a wall. Nothing if it touches none.
std::optional<double> first_touch(const Walls& walls, const SweptShape& circle) {
  std::optional<double> first;
  walls.grid.near(circle.bounds(0), [&](std::uint32_t index) {
    const Zone& wall = walls.zones[index];
    if (!wall.is_swept_by(circle)) return;
    const double share = wall.first_touch(circle);
    first = std::min(first.value_or(share), share);
  });
  return first;
}

/// Cuts short the move of each bullet that has met a wall, so that it hits nothing behind it. This
/// comes after bounces and births, since a bent path or a new bullet can meet a wall too.
void stop_side_at_walls(const Step& step, Side& side, SideScratch& scratch, const Walls& walls) {
  for (const std::uint32_t row : rows_near(step, side, walls.bounds)) {
    const SweptShape circle = swept_circle(step.model, step.state, side, row);
    const std::optional<double> share = first_touch(walls, circle);
    if (!share) continue;
    scratch.vanished.push_back(row);
    if (circle.newborn) continue;
    side.set_position(row, circle.from() + circle.move * *share);
    side.set_velocity(row, circle.move * *share);
  }
}

/// Forgets the ticks whose bullets have all gone.
void prune_births(State& state) {
  std::vector<BirthTick>& births = state.game->births;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < births.size(); ++index) {
    const std::uint64_t end =
        index + 1 < births.size() ? births[index + 1].first_born : state.created;
    const auto has_any = [&](const Side& side) {
      const std::uint32_t row = side.first_row_born_from(births[index].first_born);
      return row < side.rows() && side.tag(row).born < end;
    };
    if (has_any(state.hostile) || has_any(state.friendly)) births[kept++] = births[index];
  }
  births.resize(state.game->births_after_pruning = kept);
}

}  // namespace

void begin_game_step(const Step& step) {
  constexpr std::size_t kFewBirths = 64;
  GameState& game = *step.state.game;
  game.passages.clear();
  if (game.births.size() > 2 * game.births_after_pruning + kFewBirths) prune_births(step.state);
}

void finish_game_moves(const Step& step) {
  State& state = step.state;
  GameState& game = *state.game;
  if (state.created > state.created_before_step)
    game.births.push_back({state.created_before_step, state.tick + 1});
  for (const bool is_friendly : {false, true}) {
    Side& side = state.side(is_friendly);
    SideScratch& scratch = is_friendly ? step.scratch.friendly : step.scratch.hostile;
    if (const auto& walls = game.walls[is_friendly ? 1 : 0])
      stop_side_at_walls(step, side, scratch, *walls);
    for (const auto& [row, image] : scratch.mirror_images)
      game.passages.push_back({image, sighting_of(step, side, row)});
  }
}

bool meets_wall(const Step& step, const Side& side, std::uint32_t row) {
  const auto& walls = step.state.game->walls[&side == &step.state.friendly ? 1 : 0];
  return walls && first_touch(*walls, swept_circle(step.model, step.state, side, row));
}

void keep_passages(const Step& step, const Side& side, std::uint32_t row) {
  const BulletSighting bullet = sighting_of(step, side, row);
  each_shape(step, side, row, [&](const SweptShape& shape) {
    step.state.game->passages.push_back({shape, bullet});
  });
}

void World::find_bullets(const BulletFilter& filter, std::vector<BulletSighting>& out) {
  list_picked(parts(), filter, out);
  std::erase_if(out, [](const BulletSighting& bullet) { return bullet.is_harmless; });
}

void World::remove_bullets(const BulletFilter& filter, std::vector<BulletSighting>& out) {
  list_picked(parts(), filter, out);
  std::size_t removed = 0;
  for (const BulletSighting& bullet : out) {
    Side& side = state_.side(bullet.is_friendly);
    const std::optional<std::uint32_t> row = side.live_row_of(bullet.born);
    if (!row) continue;
    side.remove(*row);
    out[removed++] = bullet;
  }
  out.resize(removed);
  // A bullet that bounced has a passage as well as its row.
  std::erase_if(state_.game->passages, [&](const Passage& passage) {
    return std::ranges::binary_search(out, passage.bullet, is_listed_before);
  });
}

void World::set_walls(Sides sides, std::span<const Zone> zones) {
  std::shared_ptr<Walls> walls;
  if (!zones.empty()) {
    walls = std::make_shared<Walls>(Walls{{zones.begin(), zones.end()}, zones.front().bounds()});
    std::vector<Box2d> boxes;
    for (const Zone& zone : zones)
      walls->bounds = walls->bounds.with(boxes.emplace_back(zone.bounds()));
    walls->grid.fit_and_fill(boxes, model_->field.kept());
  }
  if (sides.hostile) state_.game->walls[0] = walls;
  if (sides.friendly) state_.game->walls[1] = walls;
}

}  // namespace sortie::stage
