#include "sortie/job/kind.hpp"

namespace sortie {

Kind table_kind() { return {.name = "table"}; }

}  // namespace sortie
