#include "commands/kinds/stage_model.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/load.hpp"

namespace sortie {

Kind gun_kind() {
  return {.name = "gun",
          .recognises = [](const Input& input) { return stage::has_gun_field(input.root); },
          .check = check_shooter_file,
          .open = open_shooter_file,
          .rehearse = rehearse_shooter_file,
          .codes = code::kGunCodes};
}

}  // namespace sortie
