#include "load/level/tiled/element.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"

namespace sortie::level {

Span TiledElement::where(std::string_view name) const {
  if (!is_xml()) return json_[name].span();
  const XmlAttribute* attribute = xml_->attribute(name);
  return attribute == nullptr ? Span() : attribute->value_span;
}

std::string_view TiledElement::text(std::string_view name) const {
  if (!is_xml()) return json_[name].text();
  return has(name) ? xml_->attribute(name)->value : "";
}

std::string TiledElement::choice(std::string_view name,
                                 const std::vector<std::string>& names) const {
  const std::string_view given =
      !has(name) || is_xml() || json_[name].is_string() ? text(name) : where(name).text();
  if (given.empty()) return names.front();
  if (std::ranges::find(names, given) != names.end()) return std::string(given);
  fail(code::kLayerData, where(name), fmt::format("Tiled has no {} {}", name, in_quotes(given)),
       suggestion(given, names, "choices"));
}

double TiledElement::number(std::string_view name, double fallback) const {
  if (!has(name)) return fallback;
  if (json_[name].is_boolean()) return json_[name].boolean() ? 1 : 0;
  const std::optional<double> value = parse_number(is_xml() ? text(name) : where(name).text());
  if (!value) fail(code::kLayerData, where(name), fmt::format("\"{}\" must be a number", name));
  return *value;
}

std::int32_t TiledElement::whole(std::string_view name,
                                 std::optional<std::int32_t> fallback) const {
  if (!has(name) && fallback) return *fallback;
  const std::optional<double> value = parse_number(is_xml() ? text(name) : where(name).text());
  if (value && *value == std::floor(*value) && std::abs(*value) <= INT32_MAX)
    return static_cast<std::int32_t>(*value);
  fail(code::kLayerData,
       has(name)  ? where(name)
       : is_xml() ? xml_->name_span()
                  : json_.span(),
       fmt::format("\"{}\" must be given as a 32-bit whole number", name));
}

TiledElement TiledElement::child(std::string_view name) const {
  return is_xml() ? TiledElement(xml_->child(name)) : TiledElement(json_[name]);
}

std::vector<TiledElement> TiledElement::each(std::string_view xml_name,
                                             std::string_view json_name) const {
  std::vector<TiledElement> found;
  for (const Node& item : json_[json_name].children()) found.emplace_back(item);
  for (const XmlElement& element : is_xml() ? xml_->children() : std::span<const XmlElement>()) {
    if (xml_name.empty() || element.name == xml_name) found.emplace_back(&element);
  }
  return found;
}

}  // namespace sortie::level
