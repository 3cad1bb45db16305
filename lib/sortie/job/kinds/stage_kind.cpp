#include "sortie/job/kinds/stage_model.hpp"
#include "sortie/stage/rules.hpp"

namespace sortie {

Kind stage_kind() {
  return {.name = "stage",
          .recognises = [](const Input& input) { return static_cast<bool>(input.root["queue"]); },
          .check = check_shooter_file,
          .open = open_shooter_file,
          .gun_ids = gun_ids_in,
          .rules = rule::kStageRules};
}

}  // namespace sortie
