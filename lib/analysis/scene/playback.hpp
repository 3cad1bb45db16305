#pragma once

#include <memory>

#include "analysis/trace/playback.hpp"

namespace sortie::scene {

struct Model;

/// `threads` 0 is one for each core. `max_work` bounds the pair tests of the whole run.
std::unique_ptr<Playback> play_scene(std::shared_ptr<const Model> model, int threads,
                                     std::int64_t max_work);

}  // namespace sortie::scene
