#pragma once

#include <cstddef>
#include <vector>

#include "formats/csv/scanner.hpp"

namespace sortie {

/// Which of a file's columns have names.
class CsvLayout {
 public:
  /// Moves `scanner` to the header, checks it, and leaves its named cells there.
  CsvLayout(CsvScanner& scanner, const Source& source);

  /// Leaves the scanner's row with the cells of the named columns; a short row stays short.
  void fit(CsvScanner& scanner) const {
    if (!is_all_named_ || scanner.cells().size() > names_) drop_unnamed(scanner);
  }

 private:
  void drop_unnamed(CsvScanner& scanner) const;

  std::vector<bool> named_;
  std::size_t names_ = 0;
  bool is_all_named_ = false;
};

}  // namespace sortie
