#include "analysis/dodge/cell_set.hpp"
#include "analysis/dodge/dodge.hpp"
#include "analysis/dodge/moves.hpp"
#include "analysis/dodge/rollout.hpp"
#include "runtime/trace/swept_shape.hpp"

namespace sortie::dodge {
namespace {

/// The centres of a grid that no bullet of a fixed course ever touches, the nearest first.
std::vector<Vec2d> untouched_places(const Question& question) {
  const stage::Model& model = *question.model;
  const CellGrid grid(model.field, std::max(model.field.size.x, model.field.size.y) / 224);
  CellSet cells(grid);
  cells.add(grid.all());
  const double reach = model.player.radius + question.clearance;
  for (Rollout rollout(question); rollout.tick() < model.ticks;) {
    for (const SweptShape& shape : rollout.step(model.player.start)) {
      if (!shape.certain) continue;
      const Block near = grid.cells_in(shape.bounds(reach).min, shape.bounds(reach).max);
      if (!cells.has_any(near)) continue;
      const auto remove = [&](Vec2d from, Vec2d to) {
        cells.remove_near(from, to, shape.radius + reach, near);
      };
      shape.is_laser() ? shape.each_moment({}, shape.radius + reach, remove)
                       : remove(shape.from(), shape.to);
    }
  }

  std::vector<Vec2d> places;
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      if (cells.has(column, row)) places.push_back(clamped(grid.center(column, row), model.field));
    }
  }
  const Vec2d start = model.player.start;
  std::stable_sort(places.begin(), places.end(), [&](Vec2d a, Vec2d b) {
    return dot(a - start, a - start) < dot(b - start, b - start);
  });
  return places;
}

Replay rest_at(Question question, Vec2d place) {
  const auto model = std::make_shared<stage::Model>(*question.model);
  model->player.start = place;
  question.model = model;
  return replay(question, {place});
}

/// Each tick at which the path comes closer to a bullet than it has before.
std::vector<Graze> new_closest(const Question& question, const Path& path) {
  std::vector<Graze> closest;
  double min_gap = std::numeric_limits<double>::infinity();
  for (Rollout rollout(question); rollout.tick() < question.model->ticks;) {
    const Vec2d start = path[rollout.tick()];
    const Vec2d end = path[rollout.tick() + 1];
    const double before = min_gap;
    for (const SweptShape& shape : rollout.step(end)) {
      min_gap = std::min(min_gap, std::sqrt(shape.squared_miss(start, end)) - shape.radius -
                                      question.model->player.radius);
    }
    if (min_gap < before) closest.push_back({min_gap, rollout.tick()});
  }
  return closest;
}

}  // namespace

// The clearance is the widest margin, to a thousandth of a pixel, that the path keeps. Its tick is
// the first that comes that close, so rounding does not choose among equal grazes.
std::optional<Graze> closest_graze(const Question& question, const Path& path) {
  const std::vector<Graze> closest = new_closest(question, path);
  const auto first_within = [&](double margin) -> std::optional<std::int64_t> {
    const auto found = std::ranges::find_if(
        closest, [&](const Graze& graze) { return graze.clearance <= margin; });
    return found == closest.end() ? std::nullopt : std::optional(found->tick);
  };
  const stage::Field& field = question.model->field;
  const double pixel = 1 / field.pixels_per_unit;
  double clear = 0;
  double touching = pixel;
  std::optional<std::int64_t> tick;
  while (!(tick = first_within(touching))) {
    if (touching > length(field.kept().max - field.kept().min)) return std::nullopt;
    clear = touching;
    touching *= 2;
  }
  for (double step = touching - clear; step > pixel / 1000;) {
    step /= 2;
    if (const auto hit = first_within(clear + step)) {
      tick = hit;
    } else {
      clear += step;
    }
  }
  return Graze{std::max(clear, question.clearance), *tick};
}

std::optional<Vec2d> find_safe_spot(const Question& question) {
  constexpr std::size_t kTries = 128;
  if (!replay(question, {question.model->player.start}).hit) return question.model->player.start;
  std::int64_t work_left = question.effort * kWorkPerEffort;
  const std::vector<Vec2d> places = untouched_places(question);
  for (std::size_t i = 0; i < places.size() && work_left > 0; i += places.size() / kTries + 1) {
    // Rounded as it is printed, so that the place that was tried is the one that users get.
    const Vec2d place{std::round(places[i].x * 1e4) / 1e4, std::round(places[i].y * 1e4) / 1e4};
    const Replay tried = rest_at(question, place);
    if (!tried.hit) return place;
    work_left -= tried.work;
  }
  return std::nullopt;
}

}  // namespace sortie::dodge
