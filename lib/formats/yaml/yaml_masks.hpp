#pragma once

#include <string>
#include <string_view>

namespace sortie {

/// A YAML text in which what LibYAML would misread or refuse is hidden, character for character,
/// so that places do not move. LibYAML follows YAML 1.1 in these:
///
/// - U+0085, U+2028 and U+2029 end a line; in 1.2 they are text.
/// - An emoji cannot be escaped as JSON does it, as a pair of surrogates.
/// - Between brackets, plain text cannot start with `?` or `:`.
/// - A tab cannot start a blank line or a comment line.
///
/// The headings of Unity's documents, such as `--- !u!4 &7 stripped`, are made valid too.
class MaskedYaml {
 public:
  explicit MaskedYaml(std::string_view original);

  [[nodiscard]] std::string_view text() const { return text_; }

  /// Puts back what was hidden in a scalar's value.
  void restore(std::string& value, bool has_escapes) const;

 private:
  void add_line(std::string_view whole);

  std::string text_;
  bool has_stand_ins_ = false;
};

}  // namespace sortie
