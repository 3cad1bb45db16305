
#include <fmt/core.h>

#include <algorithm>

#include "formats/schema/lookup/dialect.hpp"
#include "formats/schema/strings/pattern.hpp"
#include "formats/schema/values.hpp"
#include "formats/source/text.hpp"

namespace sortie::schema {
namespace {

std::vector<std::string> words_in(std::string_view text) {
  const std::vector<std::string_view> words = split(text, ' ');
  return {words.begin(), words.end()};
}

/// Every word that a draft defines, annotations included.
const std::vector<std::string>& standard_words() {
  static const std::vector<std::string> words = [] {
    std::vector<std::string> all = keyword_names();
    for (std::string& word :
         words_in("$comment $id $ref $schema contentEncoding contentMediaType contentSchema "
                  "default deprecated description examples format readOnly title writeOnly")) {
      all.push_back(std::move(word));
    }
    return all;
  }();
  return words;
}

/// The candidate that is close to `word` by the measure of the shorter of the two.
std::string close_word(std::string_view word, std::span<const std::string> candidates) {
  const std::string nearest = nearest_word(word, candidates).value_or("");
  return nearest_word(nearest, std::vector{std::string(word)}) ? nearest : "";
}

/// Whether `value` is of the sort that `keyword` takes. A "note" of text is no misspelt "not".
bool suits_keyword(std::string_view keyword, const Node& value) {
  if (keyword.ends_with("Of") || keyword == "enum") return value.is_list();
  if (holds_schemas(keyword)) return !value.is_string() && !value.is_number();
  if (holds_named_schemas(keyword)) return value.is_object();
  if (keyword.starts_with("min") || keyword.starts_with("max")) return value.is_number();
  if (keyword == "type" || keyword == "required") return !value.is_object();
  return keyword == "const" || keyword == "default" || keyword == "examples" ||
         keyword == "dependentRequired" || !(value.is_object() || value.is_list());
}

/// The keyword that `member` was most likely meant to be; empty if there is none.
std::string keyword_meant(const Node& member) {
  static const std::vector<std::string> marks = words_in("expected file hidden id ref");
  // Earlier drafts, OpenAPI and editors define these. Definitions work under any name.
  static const std::vector<std::string> foreign =
      words_in("comment defs definition example id x-href");
  const std::string_view key = member.key();
  if (is_keyword(key) || std::ranges::count(standard_words(), key) > 0 ||
      std::ranges::count(foreign, key) > 0) {
    return {};
  }
  if (key.starts_with('x') || key.starts_with('X')) {
    const std::string mark = close_word(key.substr(1), marks);
    return mark.empty() || member.is_object() || member.is_list() ? "" : "x-" + mark;
  }
  const std::string meant =
      key == "min" || key == "max" ? std::string(key) + "imum" : close_word(key, standard_words());
  return suits_keyword(meant, member) ? meant : "";
}

}  // namespace

void warn_of_misspelt_keywords(const Node& schema, Diagnostics& warnings) {
  for (const Node& member : schema.children()) {
    const std::string meant = keyword_meant(member);
    if (meant.empty() || schema[meant]) continue;
    warnings.report(code::kIgnoredKeyword, member.key_span(),
                    fmt::format("{} is not a keyword, so it is ignored", in_quotes(member.key())),
                    did_you_mean(meant));
  }
}

void warn_of_keywords_beside_ref(const Node& schema, const Node& target, Diagnostics& warnings) {
  for (const Node& keyword : schema.children()) {
    const bool is_check = keyword.key() == "format" ? string_format_named(keyword.text()) != nullptr
                                                    : can_refuse(keyword.key());
    if (!is_check || same_value(keyword, target[keyword.key()])) continue;
    warnings.report(
        code::kIgnoredKeyword, keyword.key_span(),
        fmt::format("{} is not checked: before 2019-09, all that stands beside a $ref is ignored",
                    in_quotes(keyword.key())),
        R"(write "allOf": [{"$ref": ...}], or name a later draft in "$schema")");
  }
}

}  // namespace sortie::schema
