#include "commands/reference/code_index.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/kinds/kind.hpp"
#include "formats/source/document_codes.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

[[noreturn]] void fail_code(Span where, std::string message, std::string hint) {
  fail(where.source != nullptr ? rule::kInvalidValue : rule::kUsage, where, std::move(message),
       std::move(hint));
}

}  // namespace

const std::vector<const Rule*>& all_rules() {
  static const std::vector<const Rule*> rules = [] {
    std::vector<const Rule*> all{&rule::kUnknownKind};
    const auto add = [&](RuleList list) { all.insert(all.end(), list.begin(), list.end()); };
    add(rule::kCoreRules);
    add(rule::kDocumentRules);
    for (const Kind& kind : kinds()) add(kind.rules);
    std::stable_sort(all.begin(), all.end(),
                     [](const Rule* a, const Rule* b) { return a->code < b->code; });
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }();
  return rules;
}

const Rule& rule_coded(std::string_view code, Span where) {
  std::vector<std::string> codes;
  for (const Rule* rule : all_rules()) {
    if (rule->code == code) return *rule;
    codes.emplace_back(rule->code);
  }
  fail_code(
      where, fmt::format("no diagnostic has the code {}", in_quotes(code)),
      nearest_word(code, codes) ? suggestion(code, codes, "codes") : "`sortie explain` lists them");
}

void require_warning_code(std::string_view code, Span where) {
  if (rule_coded(code, where).severity == Severity::warning) return;
  fail_code(where,
            fmt::format("{} is an error, and only a warning can be allowed", in_quotes(code)),
            fmt::format("`sortie explain {}` says how to fix it", code));
}

}  // namespace sortie
