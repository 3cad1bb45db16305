#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sortie/core/vec2.hpp"

// Random rooms with doors, agents that stand in them, and agents that must get through.
namespace sortie::test {

/// All within `radius` of a segment: a wall, a pillar or an agent that stands.
struct Capsule {
  Vec2d from, to;
  double radius = 0;
};

/// Whether a circle can get from one free place to another. It looks for a ring of capsules, each
/// too near the next to pass between, that has one place inside it and the other outside. So it
/// shares neither method nor code with the searches that it judges.
bool has_way(const std::vector<Capsule>& capsules, double radius, Vec2d from, Vec2d to);

struct Rooms {
  struct Stander {
    Vec2d at;
    double radius = 0;
    bool avoids = false;
  };
  struct Walker {
    Vec2d from, to;
    double radius = 0;
    double speed = 0;
    double acceleration = 0;
  };

  std::vector<Capsule> walls, pillars;
  std::vector<Stander> standers;
  std::vector<Walker> walkers;  ///< Each has a way past the walls, the pillars and the standers.

  static Rooms random(std::uint64_t seed);
  /// As a scene, in which every y is multiplied by `mirror`.
  [[nodiscard]] std::string json(double mirror) const;
};

/// Plays the scene, and says how it fails; nothing if within a minute all stand at their goals,
/// and no two ever overlap by more than 5%, and nobody shakes.
std::string fault_in(const Rooms& rooms, double mirror);

}  // namespace sortie::test
