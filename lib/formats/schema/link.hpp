#pragma once

#include <cstdint>
#include <string_view>

#include "formats/source/node.hpp"

namespace sortie::schema {

/// What `x-id`, `x-ref` or `x-file` says of a value.
struct LinkMark {
  enum class Role : std::uint8_t { id, use, file };

  Role role = Role::id;
  std::string_view kind;  ///< Such as "unit". Empty for a file.
};

/// A string or number that a schema has marked.
struct Link {
  LinkMark mark;
  Node value;
  /// The node, or the member whose key it is. Two parts of a schema may mark the same one.
  const Node* origin = nullptr;
  /// The link is from a later `anyOf` branch than the link before, and either will do.
  bool is_alternative = false;
};

}  // namespace sortie::schema
