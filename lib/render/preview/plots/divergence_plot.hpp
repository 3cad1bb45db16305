#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/image/image.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::preview {

/// One id's positions in two traces, in order of tick. Either may be empty, or thinned.
struct PathPair {
  std::string id;
  std::vector<Vec2d> expected;
  std::vector<Vec2d> actual;
  bool differs = true;  ///< If false, the path is drawn once, in grey.
};

/// The first difference. A side that has no such row has no position.
struct Parting {
  std::int64_t tick = 0;
  std::string id;
  std::optional<Vec2d> expected;
  std::optional<Vec2d> actual;
};

struct Divergence {
  std::string expected_name;  ///< For the legend: a file's name, with no folder.
  std::string actual_name;
  std::vector<PathPair> paths;
  std::optional<Parting> parting;  ///< None if the traces agree.
};

/// Both traces on one pair of axes, with the place where they part ringed and labelled.
Image divergence_plot(const Divergence& divergence);

}  // namespace sortie::preview
