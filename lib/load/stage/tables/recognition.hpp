#pragma once

#include "formats/csv/csv.hpp"
#include "load/stage/tables/tables.hpp"

// Telling which table a file holds, when nothing says.

namespace sortie::stage {

/// Null if the rows, or the header, have the keys of no table.
const TableKind* kind_of_rows(const Node& rows);
const TableKind* kind_of_header(const CsvTable& table);

/// Names, one of which the header of any table has.
std::vector<std::string_view> table_marks();

/// The list in a file that is one list, bare or under any one key. Missing for any other file.
const Node& only_list(const Node& root);

}  // namespace sortie::stage
