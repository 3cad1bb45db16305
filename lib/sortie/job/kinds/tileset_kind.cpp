#include "sortie/job/kind.hpp"

namespace sortie {

Kind tileset_kind() { return {.name = "tileset"}; }

}  // namespace sortie
