#pragma once

#include <catch2/catch.hpp>
#include <memory>
#include <string>

#include "load/stage/load.hpp"
#include "support/support.hpp"

namespace sortie::test {

inline std::shared_ptr<stage::Model> stage_from(Workspace& space, const std::string& json) {
  const Node root = space.json(json);
  stage::Model model =
      stage::load_stage({*root.span().source, root, space.files, space.diagnostics});
  REQUIRE(space.diagnostics.errors() == 0);
  return std::make_shared<stage::Model>(std::move(model));
}

/// An enemy at (192, 96) fires a bullet of radius 3 straight down every `interval` ticks, from tick
/// 1. The first is at y = 96 + 4 (t - 1). The player, of radius 2, rests in its way at (192, 400).
inline std::shared_ptr<stage::Model> falling_bullets(Workspace& space, int interval, int ticks) {
  auto model = stage_from(space, R"({"enemies": [{"enemyId": 1}],
      "guns": [{"gunId": 1, "bulletSpeedDefault": 4}],
      "queue": [{"tick": 0, "type": "spawn", "entryId": "e", "enemyId": 1, "x": 192, "y": 96},
                {"tick": 0, "type": "arm", "entryId": "e", "gunId": 1}]})");
  model->ticks = ticks;
  model->guns[0].burst_interval = interval;
  model->bullets[model->guns[0].bullet].radius = 3;
  model->player = {.start = {192, 400}, .radius = 2, .speed = 4, .focus_speed = 2};
  return model;
}

}  // namespace sortie::test
