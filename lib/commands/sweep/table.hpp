#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "formats/files/stream.hpp"
#include "trace/summary.hpp"

namespace sortie::suite {

struct NamedCell {
  std::string column;
  std::string text;
  bool is_text = false;  ///< A string in JSON, even if `text` reads as a number.
};

/// A summary as cells. A table's figures are named TABLE.ID.FIGURE, and "never" is blank.
std::vector<NamedCell> flattened(const Summary& summary);

/// A table in CSV or JSON whose rows may differ in their columns. Columns stand in the order of
/// their first use.
class SweepTable {
 public:
  explicit SweepTable(bool is_json) : is_json_(is_json) {}
  void add_columns(const std::vector<NamedCell>& cells);
  /// If two cells have one name, the first counts.
  void add_row(const std::vector<NamedCell>& cells);
  void write(Writer& out) const;

 private:
  struct Row {
    std::string text;
    std::size_t cells;  ///< Columns that came later are blank.
  };

  bool is_json_;
  std::map<std::string, std::size_t> columns_;
  std::string header_;
  std::vector<Row> rows_;
};

}  // namespace sortie::suite
