#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/csv/csv.hpp"
#include "load/stage/load.hpp"
#include "load/stage/tables/difficulty.hpp"

namespace sortie::stage {

/// In the order that a row's keys are tried: a gun has a `bulletId` too, and an event any id.
enum class TableId : std::uint8_t { queue, guns, enemies, bullets, components };

struct TableKind {
  TableId id;
  std::string_view key;  ///< In a stage.
  std::string_view row_schema;
  std::array<std::string_view, 2> marks;  ///< The keys that tell its rows; the second may be empty.
};

inline constexpr std::array<TableKind, 5> kTableKinds{{
    {TableId::queue, "queue", "stage.schema.json#/definitions/event", {"tick", "type"}},
    {TableId::guns, "guns", "stage.schema.json#/definitions/gun", {"gunId"}},
    {TableId::enemies, "enemies", "stage.schema.json#/definitions/enemy", {"enemyId"}},
    {TableId::bullets, "bullets", "stage.schema.json#/definitions/bullet", {"bulletId"}},
    {TableId::components,
     "components",
     "stage.schema.json#/definitions/component",
     {"componentId"}},
}};

inline constexpr std::array<std::string_view, 10> kEventTypeNames{
    "spawn", "arm", "trigger", "disarm", "motion", "despawn", "phase", "wait", "verse", "custom"};
inline constexpr std::array<std::string_view, 7> kPartTypeNames{
    "linear", "circular", "spring", "attracted", "to", "curve", "formula"};

/// The rows of one table, from all of its files, with sortie's names for keys and event types.
struct Table {
  std::vector<const Node*> rows;
  bool given = false;
  /// False if a mistake hid some rows, so that an id that it lacks may not be missing.
  bool whole = true;
};

struct Tables {
  std::array<Table, kTableKinds.size()> all;

  Table& operator[](TableId id) { return all[static_cast<std::size_t>(id)]; }
};

/// Checks the shape of a stage or of a file of tables, and of every file that it leads to.
Tables gather_stage_tables(const Origin& origin, Difficulty& difficulty);
Tables gather_file_tables(const Origin& origin, Difficulty& difficulty);

/// `tables` with the origin's `row_sets` applied, and the rows that they change checked again.
Tables with_row_sets(Tables tables, const Origin& origin, Difficulty& difficulty);

/// Whether a key of `object` was reported, so that some field may be there under a wrong name.
bool has_wrong_key(const Node& object, const Diagnostics& diagnostics);

// Telling which table a file holds, when nothing says.

/// Null if the rows, or the header, have the keys of no table.
const TableKind* kind_of_rows(const Node& rows);
const TableKind* kind_of_header(const CsvTable& table);

/// Names, one of which the header of any table has.
std::vector<std::string_view> table_marks();

/// The list in a file that is one list, bare or under any one key. Missing for any other file.
const Node& only_list(const Node& root);

}  // namespace sortie::stage
