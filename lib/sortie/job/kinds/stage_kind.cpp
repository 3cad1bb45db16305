#include "sortie/job/kind.hpp"

namespace sortie {

Kind stage_kind() { return {.name = "stage"}; }

}  // namespace sortie
