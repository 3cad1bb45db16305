#pragma once

#include <string>

#include "formats/schema/shape.hpp"

// The words of the schema pass, kept apart from its decisions.

namespace sortie::schema {

struct Mistake {
  const DiagnosticCode* code;
  Span where;
  std::string message;
  std::string hint;
};

/// "KEY must be WANTED, not VALUE".
Mistake must_be(const DiagnosticCode& code, const Node& value, std::string_view wanted,
                std::string hint = {});

Mistake wrong_type(const Node& value, Types wanted, std::string_view expected);
Mistake not_a_choice(const Node& value, std::span<const Node> choices);
Mistake out_of_range(const Node& value, const Shape& shape);
Mistake wrong_count(const Node& value, std::size_t count, Bounds bounds, std::string_view noun);
Mistake wrong_contains(const Node& list, std::size_t count, Bounds bounds);
Mistake unknown_key(const Node& member, const Node& object, const Shape& shape);
Mistake missing_key(const Node& object, std::string_view key);

/// For alternatives that do no more than require keys. `held` is how many of them the object meets.
Mistake needs_one_key(const Node& object, std::span<const Shape* const> alternatives, int held);

/// The member that `shape` does not know and that looks like a misspelling of `key`, if any.
const Node* misspelling_of(std::string_view key, const Node& object, const Shape& shape);

}  // namespace sortie::schema
