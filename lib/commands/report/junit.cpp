#include "commands/report/junit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/report/findings.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"

namespace sortie::report {

std::string junit_xml(std::string_view suite_name, std::span<const JunitCase> cases) {
  const std::string suite = escape_markup(suite_name);
  const std::string totals =
      fmt::format(R"(name="{}" tests="{}" failures="{}" errors="0")", suite, cases.size(),
                  std::count_if(cases.begin(), cases.end(),
                                [](const auto& each) { return !each.failure.empty(); }));
  std::string xml = R"(<?xml version="1.0" encoding="UTF-8"?>)";
  xml += fmt::format("\n<testsuites {0}>\n  <testsuite {0}>\n", totals);
  for (const JunitCase& each : cases) {
    xml += fmt::format(R"(    <testcase classname="{}" name="{}" file="{}")", suite,
                       escape_markup(each.name), escape_markup(each.file));
    if (!each.failure.empty()) {
      xml += fmt::format(">\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n",
                         escape_markup(each.failure), escape_markup(each.detail));
    } else if (!each.detail.empty()) {
      xml += fmt::format(">\n      <system-out>{}</system-out>\n    </testcase>\n",
                         escape_markup(each.detail));
    } else {
      xml += "/>\n";
    }
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

std::string as_junit(const Findings& findings) {
  std::vector<JunitCase> cases;
  for (const CheckedFile& file : findings.files) {
    JunitCase& each = cases.emplace_back(JunitCase{file.path, file.path});
    if (findings.fails(file)) {
      each.failure = counted(file.errors, "error") + ", " + counted(file.warnings, "warning");
    }
    for (const Diagnostic& diagnostic : file.shown)
      each.detail += diagnostic_text(diagnostic, false);
  }
  return junit_xml("sortie validate", cases);
}

}  // namespace sortie::report
