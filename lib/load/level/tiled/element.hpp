#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source/node.hpp"
#include "formats/xml/xml.hpp"

namespace sortie::level {

/// An element of a Tiled file in XML, or the object that stands for it in JSON.
class TiledElement {
 public:
  TiledElement() = default;
  explicit TiledElement(const XmlElement* xml) : xml_(xml) {}
  explicit TiledElement(const Node& json) : json_(json) {}

  explicit operator bool() const { return xml_ != nullptr || json_; }
  [[nodiscard]] bool is_xml() const { return xml_ != nullptr; }
  [[nodiscard]] const XmlElement& xml() const { return *xml_; }
  [[nodiscard]] const Node& json() const { return json_; }

  [[nodiscard]] bool has(std::string_view name) const { return where(name).source != nullptr; }
  /// The span of an attribute's value, with no source if the attribute is absent.
  [[nodiscard]] Span where(std::string_view name) const;
  [[nodiscard]] std::string_view text(std::string_view name) const;
  /// The attribute, which must be one of `names`. If it is absent or empty, the first of them.
  [[nodiscard]] std::string choice(std::string_view name,
                                   const std::vector<std::string>& names) const;
  /// True is 1. Both throw if the attribute is no number, or is absent and has no fallback.
  [[nodiscard]] double number(std::string_view name, double fallback = 0) const;
  [[nodiscard]] std::int32_t whole(std::string_view name,
                                   std::optional<std::int32_t> fallback = {}) const;

  [[nodiscard]] TiledElement child(std::string_view name) const;
  /// The children called `xml_name`, or the items of the list `json_name`.
  [[nodiscard]] std::vector<TiledElement> each(std::string_view xml_name,
                                               std::string_view json_name) const;

 private:
  const XmlElement* xml_ = nullptr;
  Node json_;
};

}  // namespace sortie::level
