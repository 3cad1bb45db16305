#pragma once

#include <cstdint>

#include "runtime/trace/frame.hpp"

namespace sortie {

/// A hash of every thing's id, position, velocity and rotation, at full precision, at every tick.
/// The order of the rows does not count, since the order of agents in a file changes no path.
class StateHash final : public FrameSink {
 public:
  void take(const Frame& frame) override;

  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0;
};

}  // namespace sortie
