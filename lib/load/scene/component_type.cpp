#include "load/scene/component_type.hpp"

namespace sortie::scene {

// Each has a file in behaviours/ that defines load_NAME, and a definition in scene.schema.json.
#define SORTIE_COMPONENT_TYPES(TYPE) \
  TYPE(cruise, script)               \
  TYPE(path, script)                 \
  TYPE(track, script)                \
  TYPE(formation, formation)         \
  TYPE(flank, intent)                \
  TYPE(chase, intent)                \
  TYPE(retreat, intent)              \
  TYPE(seek, force)                  \
  TYPE(flee, force)                  \
  TYPE(arrive, force)                \
  TYPE(pursuit, force)               \
  TYPE(evade, force)                 \
  TYPE(wander, force)                \
  TYPE(follow_path, force)           \
  TYPE(wall_avoidance, force)        \
  TYPE(obstacle_avoidance, force)    \
  TYPE(separation, force)            \
  TYPE(alignment, force)             \
  TYPE(cohesion, force)

#define SORTIE_DECLARE_TYPE(name, drive) void load_##name(const Reading&, Component&);
SORTIE_COMPONENT_TYPES(SORTIE_DECLARE_TYPE)

std::vector<ComponentType> component_types() {
#define SORTIE_LIST_TYPE(name, drive) {#name, Drive::drive, load_##name},
  return {SORTIE_COMPONENT_TYPES(SORTIE_LIST_TYPE)};
}

}  // namespace sortie::scene
