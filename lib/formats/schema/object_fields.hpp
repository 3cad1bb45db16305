#pragma once

#include <optional>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"

namespace sortie {

/// An object's fields, with the defaults that one of our schemas gives them.
class ObjectFields {
 public:
  ObjectFields(const Node& node, const Node& schema) : node_(node), known_(schema["properties"]) {}

  [[nodiscard]] const Node& given(std::string_view name) const { return node_[name]; }
  [[nodiscard]] const Node& schema_of(std::string_view name) const { return known_[name]; }
  [[nodiscard]] bool knows(std::string_view name) const { return bool(known_[name]); }
  [[nodiscard]] const Node& operator[](std::string_view name) const {
    const Node& value = node_[name];
    return value ? value : known_[name]["default"];
  }
  /// The field's place, or the object's if it is left out.
  [[nodiscard]] Span where(std::string_view name) const {
    return (node_[name] ? node_[name] : node_).span();
  }

  /// The place of the field's value among its schema's choices. A number is its own place.
  [[nodiscard]] std::size_t choice(std::string_view name) const;

  /// Whether the file gives the field a value that means something: not its default, nor the zero
  /// that a dump of a game's struct has for whatever is not in use.
  [[nodiscard]] bool is_set(std::string_view name) const;

  /// A warning for each field that is set while its schema's `x-needs` does not hold. That lists
  /// alternatives: "FIELD" must differ from its default, and "FIELD=VALUE" must have that value.
  [[nodiscard]] std::vector<Diagnostic> idle_fields() const;
  /// As `idle_fields`, for one member.
  [[nodiscard]] std::optional<Diagnostic> idle_field(const Node& member) const;

 private:
  const Node& node_;
  const Node& known_;
};

}  // namespace sortie
