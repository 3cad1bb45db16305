#include "load/kinds/code_index.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/kinds/kind.hpp"
#include "project/checks/codes.hpp"
#include "project/engine_codes.hpp"

namespace sortie {
namespace {

[[noreturn]] void fail_code(Span where, std::string message, std::string hint) {
  fail(where.source != nullptr ? code::kInvalidValue : code::kUsage, where, std::move(message),
       std::move(hint));
}

}  // namespace

const std::vector<const DiagnosticCode*>& all_codes() {
  static const std::vector<const DiagnosticCode*> codes = [] {
    std::vector<const DiagnosticCode*> all{&code::kUnknownKind};
    const auto add = [&](CodeList list) { all.insert(all.end(), list.begin(), list.end()); };
    add(code::kCoreCodes);
    add(code::kRecordCodes);
    add(code::kProjectCodes);
    for (const Kind& kind : kinds()) add(kind.codes);
    std::stable_sort(all.begin(), all.end(), [](const DiagnosticCode* a, const DiagnosticCode* b) {
      return a->name < b->name;
    });
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }();
  return codes;
}

const DiagnosticCode& code_named(std::string_view name, Span where) {
  std::vector<std::string> codes;
  for (const DiagnosticCode* code : all_codes()) {
    if (code->name == name) return *code;
    codes.emplace_back(code->name);
  }
  fail_code(
      where, fmt::format("no diagnostic has the code {}", in_quotes(name)),
      nearest_word(name, codes) ? suggestion(name, codes, "codes") : "`sortie explain` lists them");
}

void require_warning_code(std::string_view name, Span where) {
  if (code_named(name, where).severity == Severity::warning) return;
  fail_code(where,
            fmt::format("{} is an error, and only a warning can be allowed", in_quotes(name)),
            fmt::format("`sortie explain {}` says how to fix it", name));
}

}  // namespace sortie
