#include <fmt/core.h>

#include "load/scene/codes.hpp"
#include "load/scene/scene_parts.hpp"

namespace sortie::scene {

bool check_size(Loader& loader, Vec2d size, Span where) {
  if (narrow(size).x > 0 && narrow(size).y > 0) return true;
  loader.report(code::kMinAboveMax, where,
                fmt::format("a size must be above 0 both ways, not {:g} by {:g}", size.x, size.y));
  return false;
}

std::optional<LevelWalls> read_scenery(Loader& loader, const Node& root) {
  std::vector<Wall> walls;
  for (const Node& wall : root["walls"].children()) {
    walls.push_back(wall.is_list() ? Wall{wall.at(0).point(), wall.at(1).point()}
                                   : Wall{wall["from"].point(), wall["to"].point()});
  }
  std::vector<Obstacle> obstacles;
  for (const Node& round : root["obstacles"].children()) {
    obstacles.push_back({round["center"].point(), round["radius"].number()});
  }
  std::optional<LevelWalls> ground = read_level_walls(loader, root["level"]);
  if (ground) {
    walls.insert(walls.end(), ground->loose.begin(), ground->loose.end());
    loader.model->first_level_wall = walls.size();
    loader.model->is_level_inverted = ground->is_inverted;
    walls.insert(walls.end(), ground->walls.begin(), ground->walls.end());
  }
  loader.model->colliders = std::make_shared<Colliders>(walls, obstacles);

  const ObjectFields bounds(root["bounds"], loader.definition("bounds"));
  if (root["bounds"] && loader.is_sound(root["bounds"]) &&
      check_size(loader, bounds["size"].point(), bounds.where("size"))) {
    loader.model->bounds = {narrow(bounds["size"].point()),
                            static_cast<Bounds::Mode>(bounds.choice("mode"))};
  }
  return ground;
}

}  // namespace sortie::scene
