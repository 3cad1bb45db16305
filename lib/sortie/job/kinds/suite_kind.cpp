#include "sortie/job/kind.hpp"

namespace sortie {

Kind suite_kind() { return {.name = "suite"}; }

}  // namespace sortie
