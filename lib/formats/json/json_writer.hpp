#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

// How every JSON output is written. This header is slow to compile, so include it from .cpp files.

namespace sortie {

/// Members stay in the order given: `Json{{"ticks", 600}, {"size", {384, 448}}}`.
using Json = nlohmann::ordered_json;

/// A number that is written exactly as `digits` spells it. Any other real is written with the
/// fewest digits that read back the same, and one that is not finite as null.
inline Json json_number(std::string_view digits) {
  return Json::binary({digits.begin(), digits.end()});
}

template <class T>
Json json_or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// A list of `to_json(item)` for each item.
template <class Items, class ToJson>
Json json_list(const Items& items, ToJson to_json) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(to_json(item));
  return list;
}

/// `{"a": [1, 2]}`, with no line feed. Bytes that are not UTF-8 become U+FFFD.
std::string json_line(const Json& value);

/// An object with a line for each member, and for each object in a member's list. It ends in a line
/// feed.
std::string json_document(const Json& object);

}  // namespace sortie
