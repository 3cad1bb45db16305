#include "commands/reference/reference.hpp"

#include <fmt/core.h>

#include "commands/report/findings.hpp"
#include "formats/files/paths.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/schema/schema.hpp"
#include "formats/schema/shorthand.hpp"
#include "formats/source/embedded.hpp"
#include "formats/source/text.hpp"
#include "load/kinds/code_index.hpp"
#include "load/kinds/kind.hpp"

namespace sortie {

Outcome SchemaJob::run(Context& context) const {
  const std::string name = fmt::format("{}.schema.json", kind_named(kind).name);
  if (embedded_file(kSchemaFolder + name).empty()) {
    fail_usage(fmt::format("{} is not JSON, so it has no JSON Schema", in_quotes(kind)));
  }
  context.files.write(output, schema::bundled_text(name));
  return Outcome::yes;
}

Outcome InitJob::run(Context& context) const {
  const std::string stem = fmt::format("fixtures/starters/{}.", kind_named(kind).name);
  if (!force && output != "-" && disk().is_plain_file(output)) {
    fail_file(code::kUsage, output, "this file is there already", "pass --force to replace it");
  }
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with(stem)) continue;
    context.files.write(output, file.bytes);
    return Outcome::yes;
  }
  fail_usage(fmt::format("there is no starter file for {}", in_quotes(kind)));
}

Outcome ExplainJob::run(Context& context) const {
  const auto codes = code.empty() ? all_codes() : std::vector{&code_named(code)};
  Writer& out = context.files.standard_output();
  if (json) {
    const auto row = [](const DiagnosticCode* each) {
      return Json{{"code", each->name},
                  {"severity", report::severity_word(each->severity)},
                  {"summary", each->summary},
                  {"explanation", each->explanation}};
    };
    out.write(json_document({{"codes", json_list(codes, row)}}));
    return Outcome::yes;
  }
  for (const DiagnosticCode* each : codes) {
    const std::string_view severity = report::severity_word(each->severity);
    if (code.empty()) {
      out.write(fmt::format("{:28} {:8} {}\n", each->name, severity, each->summary));
      continue;
    }
    out.write(fmt::format("{}[{}]: {}\n\n{}\n", severity, code, each->summary,
                          wrapped(each->explanation, 0)));
    if (each->severity == Severity::error) continue;
    out.write(fmt::format(
        "\nTo accept it, add \"allow\": [\"{0}\"] to the file,\nor pass --allow {0}.\n", code));
  }
  return Outcome::yes;
}

}  // namespace sortie
