#pragma once

#include <cstdint>
#include <string_view>

namespace sortie {

/// Hears how far long work has got. This one ignores it; the CLI's draws a bar on a terminal.
class Progress {
 public:
  virtual ~Progress() = default;
  /// Cheap enough for every tick, and safe from any thread.
  virtual void update(std::string_view /*work*/, std::int64_t /*done*/, std::int64_t /*total*/) {}
};

}  // namespace sortie
