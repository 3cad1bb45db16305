#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "commands/kinds/stage_model.hpp"

// What the commands that move the player themselves share: `dodge` and `playtest`.

namespace sortie {

/// Where they are set, they replace the file's.
struct PlayerSpeeds {
  std::optional<double> full;
  std::optional<double> focus;
};

/// As `open_stage_model`. It also throws `Error` if the player starts outside the field.
std::shared_ptr<stage::Model> open_with_player(const Input& input, const PlayOptions& options,
                                               const PlayerSpeeds& speeds, Context& context);

/// `tick,x,y`, with every digit that it takes to read the same numbers back.
std::string track_csv(std::span<const Vec2d> path);

}  // namespace sortie
