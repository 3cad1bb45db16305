#include <fmt/core.h>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/tiled/map.hpp"

namespace sortie::tiles {
namespace {

// Far past any real value, and small enough that a product of two cannot overflow.
constexpr std::int64_t kLargestWhole = 2'147'483'647;

std::int64_t required_whole(std::optional<std::int64_t> value, std::string_view name, Span where) {
  if (value && *value >= -kLargestWhole && *value <= kLargestWhole) return *value;
  fail(code::kLayerData, where, fmt::format("\"{}\" must be given as a 32-bit whole number", name));
}

/// Old files do not state their columns, but give what Tiled works them out from.
template <class Whole>
TiledSet tiled_set_with(Whole whole, std::int64_t image_width) {
  TiledSet set{.first_id = whole("firstgid", 1), .count = whole("tilecount", 0)};
  set.tile_size = {static_cast<std::int32_t>(whole("tilewidth", 0)),
                   static_cast<std::int32_t>(whole("tileheight", 0))};
  set.margin = whole("margin", 0);
  set.spacing = whole("spacing", 0);
  const std::int64_t across = set.tiles_along(image_width, set.tile_size.x);
  set.columns = std::max<std::int64_t>(whole("columns", across), 0);
  return set;
}

}  // namespace

std::int64_t whole_attribute(const XmlElement& element, std::string_view name,
                             std::optional<std::int64_t> fallback) {
  const XmlAttribute* attribute = element.attribute(name);
  if (attribute == nullptr) return required_whole(fallback, name, element.name_span());
  return required_whole(parse_integer(attribute->value), name, attribute->value_span);
}

std::int64_t whole_member(const Node& object, std::string_view key,
                          std::optional<std::int64_t> fallback) {
  const Node& member = object[key];
  if (!member) return required_whole(fallback, key, object.span());
  return required_whole(member.is_integer() ? std::optional(member.integer()) : std::nullopt, key,
                        member.span());
}

TiledSet tiled_set_from(const XmlElement& element) {
  const XmlElement* image = element.child("image");
  TiledSet set = tiled_set_with(
      [&](std::string_view name, std::int64_t fallback) {
        return whole_attribute(element, name, fallback);
      },
      image == nullptr ? 0 : whole_attribute(*image, "width", 0));
  if (const XmlAttribute* file = element.attribute("source")) {
    set.file = file->value;
    set.named_at = file->value_span;
  } else if (image == nullptr) {
    set.columns = set.count = 0;  // A collection's ids have gaps, and its columns are for show.
  } else if (const XmlAttribute* picture = image->attribute("source");
             picture != nullptr && set.columns == 0) {
    set.unmeasured_image = picture->value;
    set.named_at = picture->value_span;
  }
  return set;
}

TiledSet tiled_set_from(const Node& object) {
  TiledSet set =
      tiled_set_with([&](std::string_view key,
                         std::int64_t fallback) { return whole_member(object, key, fallback); },
                     whole_member(object, "imagewidth", 0));
  set.file = object["source"].text();
  set.named_at = object["source"].span();
  if (!object["image"]) set.columns = set.count = 0;
  if (object["image"] && set.columns == 0) {
    set.unmeasured_image = object["image"].text();
    set.named_at = object["image"].span();
  }
  return set;
}

}  // namespace sortie::tiles
