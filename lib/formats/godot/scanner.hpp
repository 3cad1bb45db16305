#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/source/source.hpp"

namespace sortie {

/// A cursor over Godot's text format, which finds where things end. Failures throw `Error`.
class GodotScanner {
 public:
  explicit GodotScanner(Span part)
      : source_(*part.source), text_(source_.bytes().substr(0, part.end)), at_(part.begin) {}

  [[nodiscard]] std::size_t at() const { return at_; }
  [[nodiscard]] bool done() const { return at_ >= text_.size(); }
  [[nodiscard]] char peek() const { return done() ? '\0' : text_[at_]; }
  [[nodiscard]] Span since(std::size_t begin) const { return source_.span(begin, at_); }

  /// Passes over white space and comments, then over `c` if it is next.
  bool take(char c);
  void expect(char c);
  void skip_space();
  /// Whether only a comment is left on this line.
  bool at_line_end();

  /// A name or a number; empty if there is none here.
  Span word();
  /// Up to the first of the characters in `stops`, or the end.
  Span until(std::string_view stops);
  /// From its opening quote to past its closing one.
  Span string();
  /// From its opening bracket to past the one that matches.
  Span group();
  Span value();
  /// A property's name, quotes included if it has them.
  Span key();

  [[noreturn]] void fail_here(const std::string& expected) const;

 private:
  const Source& source_;
  std::string_view text_;
  std::size_t at_;
};

}  // namespace sortie
