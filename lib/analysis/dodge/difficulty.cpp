#include "analysis/dodge/difficulty.hpp"

#include "analysis/dodge/cell_set.hpp"
#include "analysis/dodge/moves.hpp"
#include "analysis/dodge/sweeps.hpp"

namespace sortie::dodge {
namespace {

/// The centres of a grid that no bullet of a fixed course ever touches, the nearest first.
std::vector<Vec2d> untouched_places(const Question& question) {
  const stage::Model& model = *question.model;
  const Lattice lattice(model.field, std::max(model.field.size.x, model.field.size.y) / 224);
  CellSet cells(lattice);
  cells.add(lattice.all());
  const double reach = model.player.radius + question.clearance;
  for (Rollout rollout(stage::World(question.model, {.holds_fire = true}));
       rollout.tick() < model.ticks;) {
    for (const Sweep& sweep : rollout.step(model.player.start)) {
      if (!sweep.certain) continue;
      const Block near = lattice.cells_in(sweep.min(reach), sweep.max(reach));
      if (cells.has_any(near)) cells.remove_near(sweep.from, sweep.to, sweep.radius + reach, near);
    }
  }

  std::vector<Vec2d> places;
  for (int row = 0; row < lattice.rows; ++row) {
    for (int column = 0; column < lattice.columns; ++column) {
      if (cells.has(column, row))
        places.push_back(clamped(lattice.center(column, row), model.field));
    }
  }
  const Vec2d start = model.player.start;
  std::stable_sort(places.begin(), places.end(), [&](Vec2d a, Vec2d b) {
    return dot(a - start, a - start) < dot(b - start, b - start);
  });
  return places;
}

bool is_safe(const Question& question, Vec2d place) {
  const auto model = std::make_shared<stage::Model>(*question.model);
  model->player.start = place;
  return !first_hit(model, {place}, question.clearance);
}

}  // namespace

// The world's own hit test is the judge: the clearance is the widest margin that it lets through.
std::optional<Graze> closest_graze(const Question& question, const Path& path) {
  const stage::Field& field = question.model->field;
  const double pixel = 1 / field.pixels_per_unit;
  double clear = 0;
  double touching = pixel;
  std::optional<std::int64_t> tick;
  while (!(tick = first_hit(question.model, path, touching))) {
    if (touching > length(field.max_kept() - field.min_kept())) return std::nullopt;
    clear = touching;
    touching *= 2;
  }
  for (double step = touching - clear; step > pixel / 1000;) {
    step /= 2;
    if (const auto hit = first_hit(question.model, path, clear + step)) {
      tick = hit;
    } else {
      clear += step;
    }
  }
  return Graze{std::max(clear, question.clearance), *tick};
}

std::optional<Vec2d> find_safe_spot(const Question& question) {
  constexpr std::size_t kTries = 128;
  if (is_safe(question, question.model->player.start)) return question.model->player.start;
  const std::vector<Vec2d> places = untouched_places(question);
  for (std::size_t i = 0; i < places.size(); i += places.size() / kTries + 1) {
    // Rounded as it is printed, so that the place that was tried is the one that users get.
    const Vec2d place{std::round(places[i].x * 1e4) / 1e4, std::round(places[i].y * 1e4) / 1e4};
    if (is_safe(question, place)) return place;
  }
  return std::nullopt;
}

}  // namespace sortie::dodge
