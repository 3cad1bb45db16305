// Agents and targets that are placed inside something solid.
#include <fmt/core.h>

#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/scene_parts.hpp"

namespace sortie::scene {

void check_navigation(Loader& loader, const std::optional<LevelWalls>& ground) {
  const Model& model = *loader.model;
  const auto is_in_obstacle = [&](Vec2d point) {
    bool is_inside = false;
    model.colliders->near(point, point, 0, [&](const Collider& each) {
      is_inside |= length(point - each.from) < each.radius;
    });
    return is_inside;
  };
  std::vector<const Component*> aimed;
  std::vector<Vec2d> targets;
  for (const AgentDef& def : model.defs) {
    const Block& block = model.blocks[def.block];
    if (def.navigators != 0 && !block.scatter && is_in_obstacle(widen(block.pose.position))) {
      loader.report(code::kStartsInWall, loader.span_at(block.place),
                    in_quotes(block.id) + " starts inside an obstacle");
    }
    for (const Component& component : def.components) {
      if (!component.navigates || !component.goal || component.goal->target.agent != kNone ||
          component.goal->within > 0)
        continue;
      aimed.push_back(&component);
      targets.push_back(widen(component.goal->target.place.position));
    }
  }
  const std::vector<bool> is_solid =
      ground ? ground->solid_at(targets) : std::vector<bool>(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (!is_solid[i] && !is_in_obstacle(targets[i])) continue;
    loader.report(code::kUnreachable, loader.span_at(aimed[i]->target_place),
                  fmt::format("the target ({:g}, {:g}) is inside {}", targets[i].x, targets[i].y,
                              is_solid[i] ? "a solid cell of the level" : "an obstacle"),
                  "move it, or give a `stop_distance` that reaches it");
  }
}

void check_starts(Loader& loader, const LevelWalls& ground) {
  std::vector<Vec2d> starts;
  for (const Block& block : loader.model->blocks) starts.push_back(widen(block.pose.position));
  const std::vector<bool> is_solid = ground.solid_at(starts);
  for (const Block& block : loader.model->blocks) {
    const AgentDef& def = loader.model->defs[block.def];
    if (def.slides && (def.movers | def.formations) == 0 && !block.scatter &&
        is_solid[&block - loader.model->blocks.data()]) {
      loader.report(code::kStartsInWall, loader.span_at(block.place),
                    in_quotes(block.id) + " starts in a solid cell of the level",
                    ground.is_inverted ? "" : R"(if the cells are the floor, set "invert": true)");
    }
  }
}

}  // namespace sortie::scene
