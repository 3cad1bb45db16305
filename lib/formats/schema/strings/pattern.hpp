#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "formats/source/source.hpp"

namespace sortie::schema {

/// A schema's regular expression, read as JavaScript would read it.
class Pattern {
 public:
  /// `text` must outlive the pattern. Throws `Error` at `where` if it is not a valid expression.
  Pattern(std::string_view text, Span where);

  /// Whether the pattern matches in `subject`. Throws `Error` at `subject_at` if that takes too
  /// long.
  [[nodiscard]] bool is_found_in(std::string_view subject, Span subject_at) const;

  [[nodiscard]] std::string_view text() const { return text_; }

 private:
  std::string_view text_;
  std::optional<std::string_view> prefix_;  ///< Set if the pattern is only ^ and plain letters.
  std::shared_ptr<void> code_;
};

/// A value of the `format` keyword that can be checked.
struct StringFormat {
  std::string_view name;
  std::string_view expected;  ///< In words, for a message.
  bool (*fits)(std::string_view text, Span where);
};

/// Null for a format that is only an annotation.
const StringFormat* string_format_named(std::string_view name);

}  // namespace sortie::schema
