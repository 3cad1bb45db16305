#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/source/node.hpp"

namespace sortie {

/// What one of our schemas allows at a place, over all the branches of its unions. It gives types
/// to text that has none, such as the cells of a CSV file.
class SchemaFields {
 public:
  /// As for `Schema::built_in`.
  explicit SchemaFields(std::string_view reference);

  /// False where no value is allowed.
  explicit operator bool() const { return !schemas_.empty(); }

  [[nodiscard]] SchemaFields member(std::string_view key) const;
  [[nodiscard]] SchemaFields item() const;

  [[nodiscard]] bool takes(Node::Type type) const;
  [[nodiscard]] bool is_point() const { return is_point_; }

  /// Every key that some branch names, and the keys that all of them need.
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::vector<std::string> required_keys() const;

 private:
  struct Part {
    std::string_view document;
    const Node* schema;
    bool always;  ///< It is not in a branch.
  };

  SchemaFields() = default;
  void add(Part part);
  void follow(std::string_view reference, Part from);

  std::vector<Part> schemas_;
  bool is_point_ = false;
};

}  // namespace sortie
