#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/image/image.hpp"
#include "runtime/trace/run_info.hpp"

namespace sortie::preview {

/// Where one thing is in two traces, at one tick. One of them may lack it.
struct Shift {
  std::string id;
  std::optional<Vec2d> expected;
  std::optional<Vec2d> actual;
  bool is_bullet = false;
};

struct Change {
  std::string title;
  std::int64_t tick = 0;
  std::vector<Shift> shifts;
  std::vector<Vec2d> landmarks;  ///< Agents and enemies, to find one's way by.
};

/// Only what differs, old beside new. `info` is null for a trace that sortie did not play.
canvas::Image change_plot(const Change& change, const RunInfo* info);

}  // namespace sortie::preview
