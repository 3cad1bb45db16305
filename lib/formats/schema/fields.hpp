#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/schema/schema.hpp"
#include "formats/schema/shape.hpp"
#include "formats/source/node.hpp"

namespace sortie {

/// What a schema allows at a place, over all the branches of its unions. It gives types to text
/// that has none, such as the cells of a CSV file.
class SchemaFields {
 public:
  /// One of ours, as for `Schema::built_in`. It allows only the keys that it describes.
  explicit SchemaFields(std::string_view reference);
  /// A studio's, which must outlive this. It allows every key that it does not rule out.
  explicit SchemaFields(const Schema& schema);

  /// False where no value is allowed.
  explicit operator bool() const { return !parts_.empty() || is_open_; }

  [[nodiscard]] SchemaFields member(std::string_view key) const;
  [[nodiscard]] SchemaFields item() const;

  /// Whether some branch asks for this type, by name or by its other keywords.
  [[nodiscard]] bool takes(Node::Type type) const;
  [[nodiscard]] bool is_point() const;
  /// Whether this is one of our numbers that may be written as an expression instead.
  [[nodiscard]] bool takes_expression() const;
  [[nodiscard]] bool is_built_in() const { return is_built_in_; }

  /// Whether `value` fits all that holds here whichever branch is taken.
  [[nodiscard]] bool fits(const Node& value) const;

  /// Every key that some branch names, and the keys that all of them need.
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::vector<std::string> required_keys() const;
  [[nodiscard]] bool names(std::string_view key) const;

 private:
  SchemaFields(std::vector<schema::Applied> starts, bool is_built_in, bool is_open);

  std::vector<schema::Applied> starts_;
  std::vector<schema::Applied> parts_;  ///< `starts_`, and all that they apply to the same value.
  bool is_built_in_;
  bool is_open_;
};

}  // namespace sortie
