#include "formats/schema/lookup/dialect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "formats/schema/lookup/uri.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"

namespace sortie::schema {
namespace {

enum class Vocabulary { core, applicator, validation, unevaluated };
enum class Holds { values, schemas, named_schemas };

struct KeywordFacts {
  Vocabulary vocabulary = Vocabulary::validation;
  Holds holds = Holds::values;
  Draft first = Draft::draft4;
  Draft last = Draft::draft2020;
};

const std::unordered_map<std::string_view, KeywordFacts>& keyword_table() {
  using enum Vocabulary;
  using enum Holds;
  using enum Draft;
  static const auto facts = [] {
    std::unordered_map<std::string_view, KeywordFacts> table;
    const auto add = [&](KeywordFacts shared, std::string_view names) {
      for (const std::string_view name : split(names, ' ')) table.emplace(name, shared);
    };
    add({core, named_schemas}, "$defs definitions");
    add({core, values, draft2019}, "$anchor $vocabulary");
    add({core, values, draft2019, draft2019}, "$recursiveAnchor $recursiveRef");
    add({core, values, draft2020}, "$dynamicAnchor $dynamicRef");
    add({applicator, schemas},
        "additionalItems additionalProperties allOf anyOf contains else if items not oneOf "
        "propertyNames then");
    add({applicator, schemas, draft2020}, "prefixItems");
    add({applicator, named_schemas}, "dependencies patternProperties properties");
    add({applicator, named_schemas, draft2019}, "dependentSchemas");
    add({unevaluated, schemas, draft2019}, "unevaluatedItems unevaluatedProperties");
    add({validation},
        "const enum exclusiveMaximum exclusiveMinimum maxItems maxLength maxProperties maximum "
        "minItems minLength minProperties minimum multipleOf pattern required type uniqueItems");
    add({validation, values, draft2019}, "dependentRequired maxContains minContains");
    return table;
  }();
  return facts;
}

/// Null for an annotation, or a keyword of the studio's own.
const KeywordFacts* facts_of(std::string_view keyword) {
  const auto found = keyword_table().find(keyword);
  return found == keyword_table().end() ? nullptr : &found->second;
}

std::string_view draft_name(Draft draft) {
  constexpr std::string_view kNames[] = {"draft-04", "draft-07", "2019-09", "2020-12"};
  return kNames[static_cast<int>(draft)];
}

}  // namespace

const Node& Dialect::keyword(const Node& schema, std::string_view name) const {
  static constexpr Node kAbsent;
  const Node& value = schema[name];
  if (!value || (has_applicators && has_validation && has_unevaluated)) return value;
  const KeywordFacts* facts = facts_of(name);
  const Vocabulary vocabulary = facts != nullptr ? facts->vocabulary : Vocabulary::core;
  const bool is_left_out = (vocabulary == Vocabulary::applicator && !has_applicators) ||
                           (vocabulary == Vocabulary::validation && !has_validation) ||
                           (vocabulary == Vocabulary::unevaluated && !has_unevaluated);
  return is_left_out ? kAbsent : value;
}

void Dialect::refuse_if_foreign(const Node& keyword) const {
  const KeywordFacts* facts = facts_of(keyword.key());
  if (facts == nullptr || (draft >= facts->first && draft <= facts->last)) return;
  fail(code::kBadSchema, keyword.key_span(),
       fmt::format("{} belongs to {} draft than {}", in_quotes(keyword.key()),
                   draft < facts->first ? "a later" : "an earlier", draft_name(draft)),
       fmt::format(R"(to use it, write "$schema": "https://json-schema.org/draft/{}/schema")",
                   draft_name(facts->last)));
}

std::string_view Dialect::metaschema() const {
  constexpr std::string_view kFiles[] = {"draft-04.json", "draft-07.json", "draft-2019-09.json",
                                         "draft-2020-12.json"};
  return kFiles[static_cast<int>(draft)];
}

std::optional<Dialect> standard_dialect(std::string_view uri) {
  constexpr std::pair<std::string_view, Draft> kFolders[] = {
      {"draft-04/", Draft::draft4},         {"draft-06/", Draft::draft7},
      {"draft-07/", Draft::draft7},         {"draft/2019-09/", Draft::draft2019},
      {"draft/2020-12/", Draft::draft2020}, {"", Draft::draft7}};
  constexpr std::string_view kSite = "://json-schema.org/";
  const std::size_t site = uri.find(kSite);
  if (site == std::string_view::npos) return {};
  const std::string_view path =
      before_fragment(uri).substr(std::min(site + kSite.size(), before_fragment(uri).size()));
  for (const auto& [folder, draft] : kFolders) {
    if (!path.starts_with(folder)) continue;
    const std::string_view name = path.substr(folder.size());
    // The address with no draft in it, which some generators write, says no more than none.
    if (name == "schema" || name == "hyper-schema") return Dialect{draft, !folder.empty()};
  }
  return {};
}

Dialect dialect_defined_by(const Node& metaschema) {
  const Node& named = metaschema["$schema"];
  const std::optional<Dialect> standard = named ? standard_dialect(named.text()) : Dialect();
  if (!standard) refuse_dialect(named);
  Dialect dialect = *standard;
  if (!dialect.is_modern() || !metaschema["$vocabulary"]) return dialect;
  dialect.has_applicators = dialect.has_validation = dialect.has_unevaluated = false;
  const std::string prefix =
      fmt::format("https://json-schema.org/draft/{}/vocab/", draft_name(dialect.draft));
  for (const Node& vocabulary : metaschema["$vocabulary"].children()) {
    const std::string_view name =
        vocabulary.key().starts_with(prefix) ? vocabulary.key().substr(prefix.size()) : "";
    const bool is_2019 = dialect.draft == Draft::draft2019;
    dialect.has_applicators |= name == "applicator";
    dialect.has_validation |= name == "validation";
    dialect.has_unevaluated |= name == (is_2019 ? "applicator" : "unevaluated");
    dialect.asserts_formats |=
        name == "format-assertion" || (name == "format" && vocabulary.boolean());
    if (name.empty() && vocabulary.boolean()) {
      fail(code::kBadSchema, vocabulary.key_span(),
           "this vocabulary is required, and sortie does not know it");
    }
  }
  return dialect;
}

void refuse_dialect(const Node& named) {
  fail(code::kBadSchema, named.span(),
       fmt::format("{} is not a draft that sortie reads", describe(named)),
       "those are 4, 6, 7, 2019-09 and 2020-12; give a metaschema of your own with --ref");
}

bool is_keyword(std::string_view name) { return facts_of(name) != nullptr; }

std::vector<std::string> keyword_names() {
  std::vector<std::string> names;
  for (const auto& [name, facts] : keyword_table()) names.emplace_back(name);
  std::ranges::sort(names);
  return names;
}

bool can_refuse(std::string_view keyword) {
  const KeywordFacts* facts = facts_of(keyword);
  return facts != nullptr && (facts->vocabulary != Vocabulary::core || keyword.ends_with("Ref"));
}

bool holds_schemas(std::string_view keyword) {
  const KeywordFacts* facts = facts_of(keyword);
  return facts != nullptr && facts->holds == Holds::schemas;
}

bool holds_named_schemas(std::string_view keyword) {
  const KeywordFacts* facts = facts_of(keyword);
  return facts != nullptr && facts->holds == Holds::named_schemas;
}

}  // namespace sortie::schema
