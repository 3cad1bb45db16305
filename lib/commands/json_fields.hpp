#pragma once

#include <span>
#include <string>
#include <string_view>

#include "formats/json/json.hpp"

namespace sortie {

/// Builds a JSON object on one line, with its members in the order given.
class JsonFields {
 public:
  /// `value` is JSON already.
  JsonFields& raw(std::string_view key, std::string_view value) {
    text_ += (text_.empty() ? "" : ", ") + json_string(key) + ": ";
    text_ += value;
    return *this;
  }
  JsonFields& text(std::string_view key, std::string_view value) {
    return raw(key, json_string(value));
  }
  JsonFields& count(std::string_view key, std::int64_t value) {
    return raw(key, std::to_string(value));
  }
  JsonFields& flag(std::string_view key, bool value) { return raw(key, value ? "true" : "false"); }

  /// A list of `to_json(item)` for each item.
  template <class Items, class ToJson>
  JsonFields& list(std::string_view key, const Items& items, ToJson to_json) {
    std::string values;
    for (const auto& item : items) values += (values.empty() ? "" : ", ") + to_json(item);
    return raw(key, "[" + values + "]");
  }

  [[nodiscard]] std::string object() const { return "{" + text_ + "}"; }

 private:
  std::string text_;
};

}  // namespace sortie
