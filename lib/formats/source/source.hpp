#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/support/place.hpp"

namespace sortie {

class Source;

/// A run of bytes in a source. A default span is nowhere.
struct Span {
  const Source* source = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::string_view text() const;
};

/// A line and a column, both from 1. The column counts characters.
struct Position {
  std::int64_t line = 0;
  std::int64_t column = 0;
};

/// The bytes of one file, exactly as stored, under the name that the user knows it by.
class Source {
 public:
  Source(std::string name, std::string bytes);

  /// A number that no other source of the process has. Never 0.
  [[nodiscard]] std::uint32_t number() const { return number_; }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

  /// Where the text starts: past the byte order mark, if there is one.
  [[nodiscard]] std::size_t text_begin() const;

  /// The byte by which lines are counted: LF, or CR in a file that has no LF.
  [[nodiscard]] char line_end() const { return line_end_; }

  [[nodiscard]] Span span(std::size_t begin, std::size_t end) const {
    return {this, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  }

  /// Constant time after the first call, however long the line is.
  [[nodiscard]] Position position(std::size_t offset) const;

  /// The JSON pointer of the value at an offset; empty unless a parser has said how to find it.
  [[nodiscard]] std::string pointer(std::size_t offset) const {
    return find_pointer_ ? find_pointer_(offset) : std::string();
  }
  void find_pointers_with(std::function<std::string(std::size_t)> find) const {
    find_pointer_ = std::move(find);
  }

 private:
  std::uint32_t number_;
  std::string name_;
  std::string bytes_;
  char line_end_;
  mutable std::function<std::string(std::size_t)> find_pointer_;
  mutable std::once_flag indexed_;
  mutable std::vector<Position> checkpoints_;
};

/// The ASCII characters of a file's first 64 kB. They are the same in UTF-16 and in every code
/// page, so a file can be recognised, and its encoding reported, before it can be read.
std::string ascii_start(const Source& source);

/// A span in the form that a model keeps. `Files::span_at` turns it back.
inline Place place_of(Span span) {
  return {span.source == nullptr ? 0 : span.source->number(), span.begin, span.end};
}

inline std::string_view Span::text() const {
  return source == nullptr ? std::string_view() : source->bytes().substr(begin, end - begin);
}

}  // namespace sortie
