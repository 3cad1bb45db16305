#include "analysis/playtest/sight.hpp"

#include "runtime/stage/step.hpp"

namespace sortie::playtest {

void look_at(const stage::World& world, Sight& sight) {
  const stage::Model& model = world.model();
  const stage::State& state = world.state();
  world.swept_shapes(sight.dangers);
  std::erase_if(sight.dangers, [](const SweptShape& shape) { return shape.gone; });

  const stage::Side& bullets = state.hostile;
  for (const stage::Volley& volley : bullets.flights.volleys) {
    const stage::Gun& gun = model.guns[volley.gun];
    if (gun.warn_ticks == 0) continue;
    for (std::uint32_t row = volley.first_row; row < volley.first_row + volley.count; ++row) {
      if (!bullets.is_live(row) || !bullets.is_harmless(model, row)) continue;
      SweptShape& warning = sight.dangers.emplace_back(swept_circle(model, state, bullets, row));
      warning.beam = unit_at_degrees(bullets.heading(model, row)) * gun.length;
    }
  }

  sight.targets.clear();
  for (const stage::Gunner& enemy : std::span(state.gunners).subspan(1)) {
    if (model.field.area().contains(enemy.position)) sight.targets.push_back(enemy.position);
  }
}

}  // namespace sortie::playtest
