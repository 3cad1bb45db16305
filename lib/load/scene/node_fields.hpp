#pragma once

#include "formats/schema/object_fields.hpp"
#include "runtime/scene/behaviours/component_type.hpp"

namespace sortie::scene {

class Loader;

/// A component's fields, read from its node.
class NodeFields final : public ObjectFields, public ComponentFields {
 public:
  NodeFields(const Node& node, const Node& schema, Loader& loader)
      : ObjectFields(node, schema), loader_(loader) {}

  [[nodiscard]] double number(std::string_view name) const override;
  [[nodiscard]] bool boolean(std::string_view name) const override {
    return (*this)[name].boolean();
  }
  [[nodiscard]] std::string text(std::string_view name) const override {
    return std::string((*this)[name].text());
  }
  [[nodiscard]] Vec2 point(std::string_view name) const override {
    return narrow((*this)[name].point());
  }
  [[nodiscard]] std::vector<Vec2> points(std::string_view name) const override;
  [[nodiscard]] bool has(std::string_view name) const override { return bool(given(name)); }
  [[nodiscard]] std::size_t choice(std::string_view name) const override {
    return ObjectFields::choice(name);
  }
  [[nodiscard]] std::shared_ptr<const Polyline> polyline(std::string_view name) const override;
  [[nodiscard]] Track track() const override;

 private:
  Loader& loader_;
};

}  // namespace sortie::scene
