#pragma once

#include <memory>
#include <span>

#include "formats/files/files.hpp"
#include "runtime/stage/model.hpp"
#include "trace/run.hpp"

namespace sortie::stage {

/// Whether a row of the queue has taken effect. A run that is given a list keeps it filled in.
struct EventFate {
  Place where;
  bool ran = false;
};

/// `model` at tick 0, as the commands see it. While `path` lasts, which is borrowed and starts at
/// tick 0, the player follows it.
std::unique_ptr<Run> make_run(std::shared_ptr<const Model> model, const Files& files,
                              std::span<const Vec2d> path = {},
                              std::vector<EventFate>* fates = nullptr);

}  // namespace sortie::stage
