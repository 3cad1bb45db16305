#include "formats/json/json_writer.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sortie {
namespace {

/// The items or members of `value`, each written by `write`, with `separator` between them.
std::string joined_json(const Json& value, std::string_view separator,
                        std::string (*write)(const Json&)) {
  std::string text;
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) text += separator;
    if (value.is_object()) text += json_line(item.key()) + ": ";
    text += write(*item);
  }
  return text;
}

std::string member_lines(const Json& value) {
  if (!value.is_array() || value.empty() || !value.front().is_object()) return json_line(value);
  return "[\n    " + joined_json(value, ",\n    ", json_line) + "\n  ]";
}

}  // namespace

std::string json_line(const Json& value) {
  if (value.is_object()) return "{" + joined_json(value, ", ", json_line) + "}";
  if (value.is_array()) return "[" + joined_json(value, ", ", json_line) + "]";
  if (value.is_binary()) return {value.get_binary().begin(), value.get_binary().end()};
  if (value.is_number_float() && std::isfinite(value.get<double>())) {
    return fmt::format("{}", value.get<double>());
  }
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_document(const Json& object) {
  return "{\n  " + joined_json(object, ",\n  ", member_lines) + "\n}\n";
}

}  // namespace sortie
