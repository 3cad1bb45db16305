#include "sortie/job/kind.hpp"

namespace sortie {

Kind scene_kind() { return {.name = "scene"}; }

}  // namespace sortie
