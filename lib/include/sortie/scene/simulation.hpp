#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sortie/scene/behaviour.hpp"

// This header is installed: see docs/library.md.

namespace sortie::scene {

/// One row of a trace.
struct Agent {
  std::string id;
  Vec2 position;
  Vec2 velocity;
  double rotation = 0;  ///< Degrees, in (-180, 180].
};

/// A scene file being played, as `sortie sim` plays it, with behaviours of the caller's own.
/// A failure throws `std::runtime_error`, with a line "FILE:LINE:COLUMN: message" for each cause.
class Simulation {
 public:
  /// Reads and checks the file, and stands at tick 0. `threads` 0 is one for each core.
  explicit Simulation(const std::string& path, std::vector<BehaviourType> types = {},
                      int threads = 1);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  [[nodiscard]] std::int64_t tick() const;
  /// The file's `ticks`.
  [[nodiscard]] std::int64_t last_tick() const;
  void step();

  /// The live agents, in order of creation.
  [[nodiscard]] std::vector<Agent> agents() const;

  /// After the last tick: a line for each of the file's expectations that was missed.
  [[nodiscard]] std::vector<std::string> misses() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sortie::scene
