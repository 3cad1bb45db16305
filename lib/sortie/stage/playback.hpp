#pragma once

#include <memory>

#include "sortie/stage/model.hpp"
#include "sortie/trace/playback.hpp"

namespace sortie::stage {

/// `model` at tick 0, as the commands see it.
std::unique_ptr<Playback> make_playback(std::shared_ptr<const Model> model);

}  // namespace sortie::stage
