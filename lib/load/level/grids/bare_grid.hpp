#pragma once

#include "load/level/codes.hpp"
#include "load/level/format.hpp"

namespace sortie::level {

/// A file that is one grid and nothing else, with (0, 0) at its top left.
class BareGrid : public Level {
 public:
  explicit BareGrid(const LevelFile& file) : Level(file.source) {
    // A failed export leaves an empty file, which must not pass for an empty level.
    if (source_.text_begin() == source_.bytes().size()) {
      fail_file(code::kLayerData, source_.name(), "the file is empty");
    }
    layers_.push_back({.path = std::string(kPhysical)});
  }

  [[nodiscard]] bool bare_grid() const override { return true; }

 protected:
  void add(Cells& cells, const Cell& cell) const {
    require_within_limit(0, std::ssize(cells) + 1, {});
    cells.push_back(cell);
  }
};

}  // namespace sortie::level
