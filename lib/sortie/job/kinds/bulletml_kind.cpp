#include "sortie/bulletml/pattern.hpp"
#include "sortie/bulletml/rules.hpp"
#include "sortie/job/kinds/stage_model.hpp"

namespace sortie {

Kind bulletml_kind() {
  return {
      .name = "bulletml",
      .extensions = {".xml", ".bulletml"},
      .recognises =
          [](const Input& input) { return !input.root && bulletml::is_bulletml(*input.source); },
      .check = check_shooter_file,
      .open = open_shooter_file,
      .rules = rule::kBulletmlRules};
}

}  // namespace sortie
