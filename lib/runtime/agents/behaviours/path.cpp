#include "load/scene/component_type.hpp"
#include "runtime/agents/motion.hpp"

namespace sortie::scene {

namespace {

/// Its memory holds the distance gone along the route, and whether it is on the route yet.
class Path final : public Script {
 public:
  explicit Path(const Reading& reading)
      : step_(reading.fields["speed"].number(reading.traits.move_speed) / reading.model.tick_rate),
        rate_(reading.model.tick_rate),
        loops_(reading.fields.boolean("loop")),
        faces_(reading.fields.boolean("face")) {
    for (const Node& point : reading.fields["points"].children()) add(point.point());
    if (loops_) add(points_.front());
  }

  void place(const Stride& stride, bool is_placed) const override {
    if (!is_placed) stride.body.position = narrow(points_.front());
  }

  void advance(const Stride& stride) const override {
    double& gone = stride.memory.number;
    const Vec2d from = stride.memory.flag ? point_at(gone) : widen(stride.body.position);
    const Vec2d to_route = point_at(gone) - from;
    const double left = step_ - length(to_route);
    Vec2d to = from + normalized(to_route) * step_;
    if (left >= 0) {
      const double total = distances_.back();
      gone = loops_ && total > 0 ? std::fmod(gone + left, total) : std::min(gone + left, total);
      stride.memory.flag = true;
      to = point_at(gone);
    }
    Body& body = stride.body;
    body.position = narrow(to);
    body.velocity = narrow((to - from) * rate_);
    const float speed = length(body.velocity);
    if (faces_ && speed > 0) face(body, stride.rotation, body.velocity, speed);
  }

 private:
  void add(Vec2d point) {
    distances_.push_back(points_.empty() ? 0 : distances_.back() + length(point - points_.back()));
    points_.push_back(point);
  }

  [[nodiscard]] Vec2d point_at(double distance) const {
    const auto after = std::upper_bound(distances_.begin(), distances_.end(), distance);
    if (after == distances_.end()) return points_.back();
    const std::size_t leg = after - distances_.begin() - 1;
    const double share = (distance - distances_[leg]) / (*after - distances_[leg]);
    return points_[leg] + (points_[leg + 1] - points_[leg]) * share;
  }

  double step_;  ///< Pixels a tick.
  double rate_;
  bool loops_;
  bool faces_;
  std::vector<Vec2d> points_;
  std::vector<double> distances_;  ///< From the first point.
};

}  // namespace

void load_path(const Reading& reading, Component& component) {
  component.has_memory = true;
  component.script = std::make_shared<Path>(reading);
}

}  // namespace sortie::scene
