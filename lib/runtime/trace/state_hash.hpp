#pragma once

#include <cstdint>
#include <string>

#include "runtime/trace/frame.hpp"

namespace sortie {

/// A hash of every thing's id, position, velocity and rotation, at full precision, at every tick.
/// The order of the rows does not count, since the order of agents in a file changes no path.
class StateHash final : public FrameSink {
 public:
  void take(const Frame& frame) override;

  /// Sixteen hexadecimal digits.
  [[nodiscard]] std::string text() const;

 private:
  std::uint64_t hash_ = 0;
};

}  // namespace sortie
