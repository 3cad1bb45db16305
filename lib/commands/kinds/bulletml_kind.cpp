#include "commands/kinds/stage_model.hpp"
#include "load/bulletml/codes.hpp"
#include "load/bulletml/pattern.hpp"

namespace sortie {

Kind bulletml_kind() {
  return {
      .name = "bulletml",
      .extensions = {".xml", ".bulletml"},
      .recognises =
          [](const Input& input) { return !input.root && bulletml::is_bulletml(*input.source); },
      .check = check_shooter_file,
      .open = open_shooter_file,
      .codes = code::kBulletmlCodes};
}

}  // namespace sortie
