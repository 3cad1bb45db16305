#include "commands/dodge/player.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/dodge/moves.hpp"

namespace sortie {

std::shared_ptr<stage::Model> open_with_player(const Input& input, const PlayOptions& options,
                                               const PlayerSpeeds& speeds, Context& context) {
  auto model = std::make_shared<stage::Model>(*open_stage_model(input, options, context));
  stage::Player& player = model->player;
  player.speed = speeds.full.value_or(player.speed);
  player.focus_speed = speeds.focus.value_or(std::min(player.focus_speed, player.speed));
  if (const stage::Field& field = model->field;
      dodge::clamped(player.start, field) != player.start) {
    fail_file(code::kUsage, input.source->name(),
              fmt::format("the player starts at ({}, {}), outside the field", player.start.x,
                          player.start.y),
              fmt::format("give --player X,Y between {},{} and {},{}", field.min.x, field.min.y,
                          field.max().x, field.max().y));
  }
  return model;
}

std::string track_csv(std::span<const Vec2d> path) {
  std::string text = "tick,x,y\n";
  for (std::size_t tick = 0; tick < path.size(); ++tick) {
    text += fmt::format("{},{},{}\n", tick, path[tick].x + 0.0, path[tick].y + 0.0);
  }
  return text;
}

}  // namespace sortie
