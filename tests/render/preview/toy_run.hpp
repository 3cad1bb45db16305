#pragma once

#include <vector>

#include "runtime/math/trig.hpp"
#include "trace/run.hpp"

namespace sortie::test {

/// Moves in a straight line from tick `born` to tick `last`.
struct ToyThing {
  Vec2d start;
  Vec2d velocity;
  std::int64_t born = 0;
  std::int64_t last = 1'000'000;
  std::uint32_t look = 0;

  [[nodiscard]] bool lives_at(std::int64_t tick) const { return born <= tick && tick <= last; }
  [[nodiscard]] Vec2d at(std::int64_t tick) const {
    return start + velocity * static_cast<double>(tick - born);
  }
};

/// A run whose every position is plain arithmetic: red bullets of radius 3 on a 120 x 100 field.
class ToyRun final : public Run, RowIds {
 public:
  RunInfo stage{.title = "toy",
                .has_bullets = true,
                .field = Area{{0, 0}, {120, 100}},
                .player_radius = 2,
                .looks = {{Role::bullet, BulletShape::round, 3, 0xff0000, "red"}}};
  std::vector<ToyThing> things;  ///< In order of birth.
  std::vector<Mark> marks;
  std::int64_t ticks = 20;

  [[nodiscard]] const RunInfo& info() const override { return stage; }
  [[nodiscard]] std::int64_t tick() const override { return tick_; }
  [[nodiscard]] std::int64_t last_tick() const override { return ticks; }
  [[nodiscard]] Summary summary() const override { return {}; }
  void judge(Diagnostics& /*diagnostics*/) const override {}
  void step() override { ++tick_; }
  [[nodiscard]] std::unique_ptr<Run> clone() const override {
    return std::make_unique<ToyRun>(*this);
  }

  [[nodiscard]] Census census() const override {
    std::int64_t live = 0;
    for (const ToyThing& thing : things) live += thing.lives_at(tick_) ? 1 : 0;
    return {live, stage.has_bullets ? live : 0};
  }

  void swept_shapes(std::vector<SweptShape>& out) const override {
    out.clear();
    for (const ToyThing& thing : things) {
      if (!thing.lives_at(tick_) || stage.looks[thing.look].role != Role::bullet) continue;
      out.push_back({.to = thing.at(tick_),
                     .move = tick_ == thing.born ? Vec2d{} : thing.velocity,
                     .radius = stage.looks[thing.look].radius});
    }
  }

  void list_events(EventSink& /*sink*/) override {}
  [[nodiscard]] ValueInfo value_info() const override { return {}; }
  Frame frame(FrameParts /*parts*/) override {
    columns_ = {.marks = marks};
    for (std::size_t i = 0; i < things.size(); ++i) {
      const ToyThing& thing = things[i];
      if (!thing.lives_at(tick_)) continue;
      columns_.key.push_back(i);
      columns_.x.push_back(thing.at(tick_).x);
      columns_.y.push_back(thing.at(tick_).y);
      columns_.vx.push_back(thing.velocity.x);
      columns_.vy.push_back(thing.velocity.y);
      columns_.rotation.push_back(degrees_of(thing.velocity));
      columns_.look.push_back(thing.look);
    }
    return columns_.view(tick_, *this);
  }

 private:
  void append_id(std::size_t row, std::string& out) const override {
    out += std::to_string(columns_.key[row]);
  }

  std::int64_t tick_ = 0;
  FrameColumns columns_;
};

}  // namespace sortie::test
