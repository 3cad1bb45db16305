#pragma once

#include <memory>

#include "formats/files/files.hpp"
#include "trace/run.hpp"

namespace sortie::scene {

struct Model;

/// Whether to warn of jitter and of agents that are stuck, though nothing expects otherwise.
enum class LintMotion : bool { no, yes };

/// `files` is what the model was loaded through. `threads` 0 is one for each core. `max_work`
/// bounds the work of the whole run, checks included.
std::unique_ptr<Run> play_scene(std::shared_ptr<const Model> model, const Files& files, int threads,
                                std::int64_t max_work, LintMotion lint = LintMotion::no);

}  // namespace sortie::scene
