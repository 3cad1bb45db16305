#include "formats/schema/strings/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/core.h>
#include <pcre2.h>

#include <algorithm>
#include <array>

#include "formats/schema/strings/ecma_262.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/per_thread.hpp"

namespace sortie::schema {
namespace {

PCRE2_SPTR code_units(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

/// One thread's working memory, which is too dear to make for each match.
struct MatchMemory {
  std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> data{
      pcre2_match_data_create(1, nullptr), pcre2_match_data_free};
  std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> limits{
      pcre2_match_context_create(nullptr), pcre2_match_context_free};
};

}  // namespace

Pattern::Pattern(std::string_view text, Span where) : text_(text) {
  if (text.starts_with('^') && text.find_first_of(R"(\^$.|?*+()[]{})", 1) == std::string::npos) {
    prefix_ = text.substr(1);
    return;
  }
  int error = 0;
  PCRE2_SIZE offset = 0;
  const std::string spelt = pcre2_spelling(text);
  const std::unique_ptr<pcre2_compile_context, decltype(&pcre2_compile_context_free)> options(
      pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
  if (!options) throw std::bad_alloc();
  pcre2_set_compile_extra_options(options.get(),
                                  PCRE2_EXTRA_ALT_BSUX | PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
  pcre2_code* code = pcre2_compile(code_units(spelt), spelt.size(),
                                   PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_ALT_BSUX |
                                       PCRE2_ALLOW_EMPTY_CLASS | PCRE2_MATCH_UNSET_BACKREF,
                                   &error, &offset, options.get());
  if (code == nullptr) {
    std::array<PCRE2_UCHAR, 200> cause{};
    pcre2_get_error_message(error, cause.data(), cause.size());
    fail(code::kBadSchema, where,
         fmt::format("the pattern is not valid: {}", reinterpret_cast<const char*>(cause.data())));
  }
  code_ = std::shared_ptr<pcre2_code>(code, pcre2_code_free);
}

bool Pattern::is_found_in(std::string_view subject, Span subject_at) const {
  if (prefix_) return subject.starts_with(*prefix_);
  constexpr std::uint32_t kHeapKibibytes = 256 << 10;
  const auto& memory = per_thread<MatchMemory>();
  pcre2_set_heap_limit(memory.limits.get(), kHeapKibibytes);
  pcre2_set_match_limit(memory.limits.get(),
                        std::min<std::size_t>(50'000 + 50 * subject.size(), 200'000'000));
  const int result = pcre2_match(static_cast<const pcre2_code*>(code_.get()), code_units(subject),
                                 subject.size(), 0, 0, memory.data.get(), memory.limits.get());
  if (result >= PCRE2_ERROR_NOMATCH) return result != PCRE2_ERROR_NOMATCH;
  fail(code::kLimit, subject_at,
       fmt::format("the pattern {} needs more steps on this text than the limit", in_quotes(text_)),
       "a repeat inside a repeat, such as (a+)+, backtracks without end");
}

}  // namespace sortie::schema
