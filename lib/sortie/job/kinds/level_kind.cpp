#include "sortie/job/kind.hpp"

namespace sortie {

Kind level_kind() { return {.name = "level"}; }

}  // namespace sortie
