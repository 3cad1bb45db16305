#include <fmt/core.h>

#include <algorithm>

#include "formats/source/git_leftovers.hpp"
#include "formats/yaml/yaml_events.hpp"

namespace sortie {
namespace {

struct YamlSlip {
  std::string_view problem;  ///< A part of LibYAML's words.
  std::string_view context;
  std::string_view message;
  std::string_view hint;
  bool is_at_context = false;  ///< The mistake is where the construct began.
};

constexpr std::string_view kIndentHint =
    "line it up with the others, and put text that holds quotes in quotes as a whole";
constexpr YamlSlip kYamlSlips[] = {
    {"escape", "", "this is not a YAML escape", R"(write a backslash as \\, or use single quotes)"},
    {"hexdecimal", "", "this is not a YAML escape",
     R"(write a backslash as \\, or use single quotes)"},
    {"unexpected", "quoted scalar", "this quote is never closed", "", true},
    {"mapping values are not allowed", "", "a colon cannot start a value here",
     "check the indent and the line above, or put text that holds \": \" in quotes"},
    {"expected ':'", "", "this line has no colon after its key", "write key: value, with the space",
     true},
    {"expected key", "", "this does not belong to the keys above it", kIndentHint},
    {"expected '-'", "", "this does not belong to the list above it", kIndentHint},
    {"',' or ']'", "", "this [ is never closed, or a comma is missing in it", "", true},
    {"',' or '}'", "", "this { is never closed, or a comma is missing in it", "", true},
    {"cannot start any token", "", "a value cannot start with this character", "put it in quotes"},
    {"alphabetic or numeric", "", "this is not the name of an anchor",
     "use ASCII letters, digits, - and _, or put text that starts with * or & in quotes", true},
    {"control characters", "", "YAML cannot hold a raw control character", "delete it"},
};

}  // namespace

Diagnostic explain_yaml_mistake(const YamlStop& stop) {
  const std::string_view text = stop.source->bytes();
  const auto at = [&](std::size_t offset, std::string_view message, std::string_view hint) {
    return diagnose(code::kSyntax, stop.source->span(offset, std::min(offset + 1, text.size())),
                    std::string(message), std::string(hint));
  };
  if (const std::size_t marker = text.starts_with("<<<<<<< ") ? 0 : text.find("\n<<<<<<< ");
      marker != std::string_view::npos) {
    if (const auto found = merge_marker_at(*stop.source, text.find('<', marker))) return *found;
  }
  if (text.substr(stop.at).starts_with('\t')) {
    return at(stop.at, "YAML cannot be indented with a tab", "use spaces");
  }
  for (const YamlSlip& slip : kYamlSlips) {
    if (stop.problem.find(slip.problem) != std::string_view::npos &&
        stop.context.find(slip.context) != std::string_view::npos) {
      return at(slip.is_at_context ? stop.context_at : stop.at, slip.message, slip.hint);
    }
  }
  return at(stop.at, fmt::format("this is not YAML: {}", stop.problem), stop.context);
}

}  // namespace sortie
