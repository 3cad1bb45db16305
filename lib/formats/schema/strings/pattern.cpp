#include "formats/schema/strings/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/core.h>
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/workers.hpp"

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

// Each is the inside of a class.
constexpr std::string_view kEcmaSpace =
    R"(\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff)";
constexpr std::string_view kEcmaNotSpace =
    R"(\u0000-\u0008\u000e-\u001f!-\u009f\u00a1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e)"
    R"(\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\u{10ffff})";

/// Unicode's general categories, which PCRE2 knows only by their short names.
constexpr std::string_view kGeneralCategories =
    " Letter=L Cased_Letter=L& LC=L& Uppercase_Letter=Lu Lowercase_Letter=Ll Titlecase_Letter=Lt"
    " Modifier_Letter=Lm Other_Letter=Lo Mark=M Combining_Mark=M Nonspacing_Mark=Mn"
    " Spacing_Mark=Mc Enclosing_Mark=Me Number=N Decimal_Number=Nd digit=Nd Letter_Number=Nl"
    " Other_Number=No Punctuation=P punct=P Connector_Punctuation=Pc Dash_Punctuation=Pd"
    " Open_Punctuation=Ps Close_Punctuation=Pe Initial_Punctuation=Pi Final_Punctuation=Pf"
    " Other_Punctuation=Po Symbol=S Math_Symbol=Sm Currency_Symbol=Sc Modifier_Symbol=Sk"
    " Other_Symbol=So Separator=Z Space_Separator=Zs Line_Separator=Zl Paragraph_Separator=Zp"
    " Other=C Control=Cc cntrl=Cc Format=Cf Surrogate=Cs Private_Use=Co Unassigned=Cn"
    " Assigned=^Cn ";

std::string_view short_property(std::string_view name) {
  if (name.starts_with("gc=") || name.starts_with("General_Category=")) {
    name.remove_prefix(name.find('=') + 1);
  }
  const std::size_t at = kGeneralCategories.find(fmt::format(" {}=", name));
  if (at == std::string_view::npos) return name;
  const std::string_view rest = kGeneralCategories.substr(at + name.size() + 2);
  return rest.substr(0, rest.find(' '));
}

/// The code unit of a `\uXXXX` that starts `text`, or 0.
unsigned escaped_unit(std::string_view text) {
  unsigned unit = 0;
  const bool is_one = text.size() >= 6 && text.starts_with("\\u") &&
                      std::from_chars(&text[2], text.data() + 6, unit, 16).ptr == text.data() + 6;
  return is_one ? unit : 0;
}

bool starts_class_escape(std::string_view text) {
  return text.size() >= 2 && text[0] == '\\' &&
         std::string_view("dDsSwWpP").find(text[1]) != std::string_view::npos;
}

/// Rewrites an ECMA-262 pattern, with the `u` flag, where PCRE2 would read it otherwise: `.`, `\s`,
/// `\v`, surrogate pairs, the long names of properties, and `[` and `-` inside a class.
class PatternRewriter {
 public:
  explicit PatternRewriter(std::string_view pattern)
      : rest_(pattern), dot_takes_all_(pattern.find("(?s") != std::string_view::npos) {}

  std::string rewritten() {
    while (!rest_.empty()) {
      const bool is_set = starts_class_escape(rest_);
      if (rest_.front() == '\\') {
        escape();
      } else if (in_class_) {
        class_member();
      } else {
        plain();
      }
      follows_set_ = is_set;
    }
    return std::move(out_);
  }

 private:
  void put(std::string_view spelling, std::size_t taken) {
    out_ += spelling;
    rest_.remove_prefix(taken);
  }
  void copy(std::size_t size) { put(rest_.substr(0, size), std::min(size, rest_.size())); }

  void plain() {
    if (rest_.front() == '.' && !dot_takes_all_) return put(R"([^\n\r\u2028\u2029])", 1);
    in_class_ = rest_.front() == '[';
    copy(1);
  }

  void class_member() {
    const char c = rest_.front();
    // [[:alpha:]] is no ECMA-262 pattern at all, so it keeps its POSIX meaning.
    if (rest_.starts_with("[:")) {
      const std::size_t end = rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 2);
      if (end != std::string_view::npos && end > 2 && rest_.substr(end, 2) == ":]")
        return copy(end + 2);
    }
    const bool is_no_range = c == '-' && (follows_set_ || starts_class_escape(rest_.substr(1)));
    if (is_no_range || c == '[' || c == ':' || c == '.' || c == '=') out_ += '\\';
    in_class_ = c != ']';
    copy(1);
  }

  void escape() {
    const char letter = rest_.size() > 1 ? rest_[1] : '\0';
    if (letter == 's' || letter == 'S') {
      const std::string_view set = letter == 's' ? kEcmaSpace : kEcmaNotSpace;
      return put(in_class_ ? std::string(set) : fmt::format("[{}]", set), 2);
    }
    if (letter == 'v') return put(R"(\u000b)", 2);
    if ((letter == 'p' || letter == 'P') && rest_.substr(2).starts_with('{')) {
      const std::size_t close = rest_.find('}');
      if (close == std::string_view::npos) return copy(rest_.size());
      return put(fmt::format("\\{}{{{}}}", letter, short_property(rest_.substr(3, close - 3))),
                 close + 1);
    }
    if (const unsigned high = escaped_unit(rest_); high >> 10 == 0xd800 >> 10) {
      if (const unsigned low = escaped_unit(rest_.substr(6)); low >> 10 == 0xdc00 >> 10) {
        return put(fmt::format("\\u{{{:x}}}", 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff)),
                   12);
      }
    }
    copy(2);
  }

  std::string_view rest_;
  std::string out_;
  bool dot_takes_all_;
  bool in_class_ = false;
  bool follows_set_ = false;  ///< The last thing read was such as `\w`, which cannot start a range.
};

}  // namespace

Pattern::Pattern(std::string_view text, Span where) : text_(text) {
  if (text.starts_with('^') && text.find_first_of(R"(\^$.|?*+()[]{})", 1) == std::string::npos) {
    prefix_ = text.substr(1);
    return;
  }
  int error = 0;
  PCRE2_SIZE offset = 0;
  const std::string spelt = PatternRewriter(text).rewritten();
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
