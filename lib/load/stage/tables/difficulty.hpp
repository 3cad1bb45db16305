#pragma once

#include <string>
#include <vector>

#include "load/stage/load.hpp"

namespace sortie::stage {

/// The difficulty that a file is loaded for.
class Difficulty {
 public:
  /// Without a list of its own, a file that is only tables takes any name.
  Difficulty(const Origin& origin, bool is_tables);

  /// Takes the list of an included file, if there is none yet.
  void adopt(const Node& root);
  /// Throws if the one that was asked for is not there.
  void require_known() const;

  /// `node` with each "key@chosen" in the place of "key", and those of other difficulties gone.
  Node applied_to(const Node& node);
  /// Whether an event's `difficulties` let it happen. Reports a name that is not known.
  bool admits(const Node& event);

  /// The listed names. For tables that list none: an empty name for the plain columns, and then
  /// those that follow an `@`.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  bool is_chosen(std::string_view name, Span where);
  std::optional<Node> changed(const Node& node);

  const Origin& origin_;
  bool takes_any_;
  bool may_lack_names_ = false;  ///< The list has a mistake, or its key may be misspelt.
  std::vector<std::string> names_;
  std::vector<std::string> seen_;  ///< The names met after an `@`, if `takes_any_`.
};

}  // namespace sortie::stage
