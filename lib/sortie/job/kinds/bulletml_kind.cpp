#include "sortie/job/kind.hpp"

namespace sortie {

Kind bulletml_kind() { return {.name = "bulletml"}; }

}  // namespace sortie
