#include "commands/kinds/stage_model.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/load.hpp"

namespace sortie {

Kind table_kind() {
  return {.name = "table",
          .extensions = {".csv", ".tsv"},
          .recognises =
              [](const Input& input) {
                return input.root ? stage::holds_tables(input.root)
                                  : stage::csv_holds_table(*input.source);
              },
          .check = check_shooter_file,
          .open = open_shooter_file,
          .guns = guns_in,
          .codes = code::kTableCodes,
          .defers_set = stage::sets_a_gathered_row};
}

}  // namespace sortie
