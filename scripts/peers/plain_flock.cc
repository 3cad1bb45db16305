// A flock as one would write it by hand: birds sorted into a grid, and one loop over neighbours.
//   plain_flock BIRDS SIDE TICKS
// BIRDS has a line "x y vx vy" for each. Prints the seconds of the steps, and where the first ends.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <numeric>
#include <string>
#include <vector>

#include "sortie/core/vec2.hpp"

namespace {

using sortie::Vec2;

constexpr float kRadius = 10;
constexpr float kMaxSpeed = 10;
constexpr float kMaxForce = 30;
constexpr float kStep = 1.0F / 60;

struct Bird {
  Vec2 position, velocity, course;
  int id = 0;
};

Vec2 capped(Vec2 vector, float max) {
  const float size = length(vector);
  return size > max ? vector * (max / size) : vector;
}

class Flock {
 public:
  Flock(std::vector<Bird> birds, float side)
      : birds_(std::move(birds)),
        sorted_(birds_),
        side_(side),
        columns_(static_cast<int>(side / kRadius) + 3) {}

  void step() {
    start_.assign(columns_ * columns_ + 2, 0);
    for (const Bird& bird : birds_) ++start_[cell_of(bird) + 2];
    std::partial_sum(start_.begin(), start_.end(), start_.begin());
    for (Bird bird : birds_) {
      bird.course = normalized(bird.velocity);
      sorted_[start_[cell_of(bird) + 1]++] = bird;
    }
    for (std::size_t i = 0; i < birds_.size(); ++i) {
      Bird bird = sorted_[i];
      bird.velocity = capped(bird.velocity + capped(force_on(bird), kMaxForce) * kStep, kMaxSpeed);
      const Vec2 at = bird.position + bird.velocity * kStep;
      bird.position = {wrapped(at.x), wrapped(at.y)};
      birds_[i] = bird;
    }
  }

  [[nodiscard]] Vec2 first() const { return std::ranges::find(birds_, 0, &Bird::id)->position; }

 private:
  [[nodiscard]] float wrapped(float at) const {
    return at < 0 ? at + side_ : at >= side_ ? at - side_ : at;
  }

  /// The grid has a rim of empty cells.
  [[nodiscard]] int cell_of(const Bird& bird) const {
    return (static_cast<int>(bird.position.y * (1 / kRadius)) + 1) * columns_ +
           static_cast<int>(bird.position.x * (1 / kRadius)) + 1;
  }

  [[nodiscard]] Vec2 force_on(const Bird& bird) {
    // Listing the neighbours first takes no branch that the processor could guess wrongly.
    near_.resize(birds_.size() + 1);
    int count = 0;
    const int own = cell_of(bird);
    for (const int cell : {own - columns_, own, own + columns_}) {
      for (int i = start_[cell - 1], end = start_[cell + 2]; i < end; ++i) {
        const Vec2 offset = sorted_[i].position - bird.position;
        const float squared = dot(offset, offset);
        near_[count] = i;
        count += static_cast<int>(squared <= kRadius * kRadius) & static_cast<int>(squared > 0);
      }
    }
    if (count == 0) return {};
    Vec2 offsets, courses, push;
    for (int i = 0; i < count; ++i) {
      const Bird& other = sorted_[near_[i]];
      const Vec2 offset = other.position - bird.position;
      offsets += offset;
      courses += other.course;
      push -= offset * (1 / dot(offset, offset));
    }
    return push * 10.0F + (courses / static_cast<float>(count) - bird.course) * 2.0F +
           normalized(normalized(offsets) * kMaxSpeed - bird.velocity);
  }

  std::vector<Bird> birds_, sorted_;
  std::vector<int> start_, near_;
  float side_;
  int columns_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::ifstream file(argv[1]);
  std::vector<Bird> birds;
  for (Bird bird; file >> bird.position.x >> bird.position.y >> bird.velocity.x >> bird.velocity.y;
       ++bird.id)
    birds.push_back(bird);
  Flock flock(std::move(birds), std::stof(argv[2]));
  const std::clock_t start = std::clock();
  for (int ticks = std::stoi(argv[3]); ticks > 0; --ticks) flock.step();
  std::printf("%g %.4f %.4f\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC,
              flock.first().x, flock.first().y);
}
