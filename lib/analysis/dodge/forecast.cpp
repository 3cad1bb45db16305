#include "analysis/dodge/forecast.hpp"

#include "analysis/dodge/moves.hpp"

namespace sortie::dodge {

Forecast::Forecast(const stage::Model& model, double reach)
    : field_(model.field), speed_(top_speed(model.player)), reach_(reach) {}

void Forecast::restart(Vec2d origin) {
  origin_ = origin;
  steps_ = 0;
  filed_ = 0;
}

void Forecast::add_step(std::span<const SweptShape> swept_shapes) {
  constexpr std::uint32_t kSide = 16;
  if (steps_ == std::ssize(filed_steps_)) {
    filed_steps_.push_back(
        {.grid = {.origin = field_.min,
                  .cells_per_unit = {kSide / field_.size.x, kSide / field_.size.y},
                  .columns = kSide,
                  .rows = kSide}});
  }
  FiledStep& step = filed_steps_[steps_++];
  const Vec2d range = Vec2d{speed_, speed_} * static_cast<double>(steps_);
  const Box2d in_range{clamped(origin_ - range, field_), clamped(origin_ + range, field_)};
  step.swept_shapes.clear();
  for (const SweptShape& shape : swept_shapes) {
    if (shape.bounds(reach_).overlaps(in_range)) step.swept_shapes.push_back(shape);
  }
  step.grid.fill_with_boxes(step.swept_shapes.size(), [&](std::uint32_t index) {
    return step.swept_shapes[index].bounds(reach_ + speed_);
  });
  filed_ += step.grid.items.size();
}

int Forecast::gather(int step, Vec2d from, std::vector<const SweptShape*>& out) const {
  const FiledStep& filed = filed_steps_[step];
  int read = 0;
  filed.grid.near({from, from}, [&](std::uint32_t index) {
    ++read;
    if (filed.swept_shapes[index].bounds(reach_ + speed_).contains(from))
      out.push_back(&filed.swept_shapes[index]);
  });
  return read;
}

}  // namespace sortie::dodge
