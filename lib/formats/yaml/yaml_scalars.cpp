#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "formats/yaml/yaml_events.hpp"

namespace sortie {
namespace {

bool is_spelt(std::string_view text, std::initializer_list<std::string_view> spellings) {
  return std::ranges::find(spellings, text) != spellings.end();
}

std::optional<double> yaml_number(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0o")) {
    std::uint64_t value = 0;
    const char* end = text.data() + text.size();
    const auto read = std::from_chars(text.data() + 2, end, value, text[1] == 'x' ? 16 : 8);
    if (read.ec != std::errc() || read.ptr != end) return {};
    return static_cast<double>(value);
  }
  if (is_spelt(text, {".nan", ".NaN", ".NAN"})) return std::numeric_limits<double>::quiet_NaN();
  const bool is_negative = text.starts_with('-');
  if (is_spelt(text.substr(is_negative || text.starts_with('+') ? 1 : 0),
               {".inf", ".Inf", ".INF"})) {
    return (is_negative ? -1 : 1) * std::numeric_limits<double>::infinity();
  }
  return parse_number(text);
}

/// Missing if it is text.
Node core_value(std::string_view text, Span where) {
  if (is_spelt(text, {"", "~", "null", "Null", "NULL"})) return Node::make_null(where);
  if (is_spelt(text, {"true", "True", "TRUE"})) return Node::make_boolean(true, where);
  if (is_spelt(text, {"false", "False", "FALSE"})) return Node::make_boolean(false, where);
  const std::optional<double> number = yaml_number(text);
  return number ? Node::make_number(*number, where) : Node();
}

}  // namespace

Node yaml_scalar(Files& files, const YamlEvent& scalar) {
  constexpr std::string_view kStandard = "tag:yaml.org,2002:";
  const std::string_view tag = scalar.tag;
  const std::string_view type = tag.starts_with(kStandard) ? tag.substr(kStandard.size()) : "";
  if (is_spelt(type, {"null", "bool", "int", "float"})) {
    const Node value = core_value(scalar.text, scalar.span);
    if ((type == "null" && value.type() == Node::Type::null) ||
        (type == "bool" && value.is_boolean()) || (type == "int" && value.is_integer()) ||
        (type == "float" && value.is_number())) {
      return value;
    }
    fail(code::kSyntax, scalar.span, fmt::format("{} is not a !!{}", in_quotes(scalar.text), type));
  }
  if (scalar.is_plain && type.empty() && tag != "!") {
    if (const Node value = core_value(scalar.text, scalar.span)) return value;
  }
  const std::string_view written = scalar.span.text();
  return Node::make_string(written == scalar.text ? written : keep_text(files, scalar.text),
                           scalar.span);
}

}  // namespace sortie
