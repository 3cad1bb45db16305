#include "commands/kinds/stage_model.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/load.hpp"

namespace sortie {
namespace {

bool has_stage_field(const Input& input) {
  const Node& root = input.root;
  return root["queue"] || (root["include"] && root["player"] && root["budgets"]) ||
         (root["guns"] && (root["player"] || root["field"] || root["budgets"]));
}

}  // namespace

Kind stage_kind() {
  return {.name = "stage",
          .recognises = has_stage_field,
          .check = check_shooter_file,
          .open = open_shooter_file,
          .guns = guns_in,
          .rehearse = rehearse_shooter_file,
          .codes = code::kStageCodes,
          .defers_set = stage::sets_a_gathered_row};
}

}  // namespace sortie
