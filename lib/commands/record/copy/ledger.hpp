#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <type_traits>

#include "commands/record/copy/cache_files.hpp"

namespace sortie::record {

/// What a copy knows of itself between runs: a `Head`, and a `Row` for each path. Only the machine
/// that wrote a ledger reads it, so both are saved as their bytes.
template <class Head, class Row>
struct Ledger {
  static_assert(std::has_unique_object_representations_v<Head> &&
                std::has_unique_object_representations_v<Row>);

  Head head;
  std::map<std::string, Row, std::less<>> rows;

  /// Nothing if the file is missing or damaged.
  static std::optional<Ledger> read(const std::string& path) {
    const std::string bytes = read_start(path);
    std::string_view rest = bytes;
    std::uint64_t digest = 0;
    Ledger ledger;
    if (!take(rest, digest) || digest != digest_after(0, rest) || !take(rest, ledger.head))
      return std::nullopt;
    for (Row row; take(rest, row);) {
      const std::string_view name = rest.substr(0, rest.find('\0'));
      ledger.rows.emplace_hint(ledger.rows.end(), name, row);
      rest.remove_prefix(std::min(rest.size(), name.size() + 1));
    }
    return ledger;
  }

  void write(const std::string& path) const {
    std::string bytes = bytes_of(head);
    for (const auto& [name, row] : rows) bytes.append(bytes_of(row)).append(name) += '\0';
    write_afresh(path, bytes_of(digest_after(0, bytes)) + bytes);
  }

 private:
  template <class Value>
  static bool take(std::string_view& bytes, Value& value) {
    std::array<char, sizeof value> own{};
    if (bytes.copy(own.data(), own.size()) < own.size()) return false;
    value = std::bit_cast<Value>(own);
    bytes.remove_prefix(own.size());
    return true;
  }

  template <class Value>
  static std::string bytes_of(const Value& value) {
    const auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
    return {bytes.begin(), bytes.end()};
  }
};

}  // namespace sortie::record
