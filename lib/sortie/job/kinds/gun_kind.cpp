#include "sortie/job/kind.hpp"

namespace sortie {

Kind gun_kind() { return {.name = "gun"}; }

}  // namespace sortie
