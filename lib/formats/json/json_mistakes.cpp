#include <fmt/core.h>

#include <algorithm>

#include "formats/json/json_parser.hpp"
#include "formats/source/git_leftovers.hpp"
#include "formats/source/text.hpp"
#include "formats/source/utf8.hpp"

namespace sortie {
namespace {

struct Slip {
  std::string_view start;
  std::string_view message;
  std::string_view hint;
};

constexpr std::string_view kCommentHint = R"(put notes under a "comment" key)";
constexpr std::string_view kQuoteHint = R"(use straight double quotes: ")";

constexpr Slip kSlips[] = {
    {"//", "JSON has no comments", kCommentHint},
    {"/*", "JSON has no comments", kCommentHint},
    {"#", "JSON has no comments", kCommentHint},
    {"'", "a single quote cannot start a string", kQuoteHint},
    {"“", "a curly quote cannot start a string", kQuoteHint},
    {"”", "a curly quote cannot start a string", kQuoteHint},
    {"‘", "a curly quote cannot start a string", kQuoteHint},
    {"’", "a curly quote cannot start a string", kQuoteHint},
    {"\u3000", "a full-width space", "use an ordinary space"},
    {"\u00a0", "a no-break space", "use an ordinary space"},
    {"\u200b", "a zero-width space", "delete it"},
    {"\ufeff", "a byte order mark in mid-file", "delete it"},
    {"，", "a full-width comma", "use ,"},
    {"、", "a full-width comma", "use ,"},
    {"：", "a full-width colon", "use :"},
    {"−", "a typographic minus sign", "use -"},
};

class MistakeReader {
 public:
  explicit MistakeReader(const JsonStop& stop) : stop_(stop), text_(stop.bytes, stop.text.end) {}

  [[nodiscard]] Diagnostic explain() const {
    std::size_t next = past_space(stop_.after_good);
    const std::size_t joint_at = next;
    const char joint = stop_.after_key ? ':' : ',';
    const bool needs_joint = stop_.after_key || stop_.after_value;
    const bool joined = needs_joint && in_brackets() && byte_at(next) == joint;
    if (joined) next = past_space(next + 1);

    if (next == text_.size()) return early_end();
    if (const auto marker = merge_marker_at(*stop_.text.source, next)) return *marker;
    for (const Slip& slip : kSlips) {
      if (text_.substr(next).starts_with(slip.start)) {
        return at(next, std::string(slip.message), std::string(slip.hint));
      }
    }
    const bool closes = byte_at(next) == '}' || byte_at(next) == ']';
    if (stop_.after_value && !in_brackets()) {
      return at(next, "there is more text after the end of the JSON",
                "look for a bracket too many before this");
    }
    if (closes && joined && joint == ',') {
      return at(joint_at, "a trailing comma", "JSON allows none after the last item");
    }
    if (closes && !stop_.after_key && in_brackets()) return wrong_bracket(next);
    if (needs_joint && !joined) return missing_joint(next);
    return bad_token(next);
  }

 private:
  [[nodiscard]] bool in_brackets() const { return stop_.open.source != nullptr; }
  [[nodiscard]] bool in_object() const { return stop_.open.text() == "{"; }
  [[nodiscard]] char byte_at(std::size_t offset) const {
    return offset < text_.size() ? text_[offset] : '\0';
  }
  [[nodiscard]] std::size_t past_space(std::size_t offset) const {
    return std::min(text_.size(), text_.find_first_not_of(" \t\r\n", offset));
  }
  [[nodiscard]] std::string_view word_at(std::size_t offset) const {
    const std::size_t end = std::min(text_.size(), text_.find_first_of(" \t\r\n,:]}", offset + 1));
    return text_.substr(offset, end - offset);
  }
  [[nodiscard]] Diagnostic at(std::size_t offset, std::string message,
                              std::string hint = {}) const {
    return diagnose(code::kSyntax, stop_.text.source->span(offset, offset + 1), std::move(message),
                    std::move(hint));
  }

  [[nodiscard]] Diagnostic early_end() const {
    if (!in_brackets()) return at(stop_.text.begin, "the file is empty");
    return at(stop_.open.begin, fmt::format("this {} is never closed", stop_.open.text()),
              "the file ends first: it may be cut short");
  }

  [[nodiscard]] Diagnostic wrong_bracket(std::size_t offset) const {
    return at(offset, fmt::format("expected {}, not {}", in_object() ? '}' : ']', byte_at(offset)),
              fmt::format("the {} on line {} is still open", stop_.open.text(),
                          stop_.text.source->position(stop_.open.begin).line));
  }

  [[nodiscard]] Diagnostic missing_joint(std::size_t next) const {
    if (stop_.after_key) return at(next, "expected : after the key");
    if (byte_at(next) == ':' && !in_object()) {
      return at(next, "a list holds values, not keys", "look for a missing ] or { before this");
    }
    const char before = byte_at(stop_.after_good - 1);
    if (next == stop_.after_good && before >= '0' && before <= '9' && byte_at(next) != '"') {
      return at(next, fmt::format("a number cannot go on with {}", in_quotes(word_at(next))),
                "write it in decimal, with no leading zero, suffix or unit");
    }
    return at(stop_.after_good, "a comma is missing", "put one here");
  }

  [[nodiscard]] Diagnostic bad_string(std::size_t start) const {
    const char bad = byte_at(stop_.at);
    if (stop_.at >= text_.size() || bad == '\n' || bad == '\r') {
      return at(start, "this string is not closed on its line", R"(end it with ", or write \n)");
    }
    if (static_cast<unsigned char>(bad) < ' ') {
      return at(stop_.at, "a string cannot hold a raw tab or control character", R"(write \t)");
    }
    const std::size_t escape = text_.rfind('\\', stop_.at);
    if (escape == std::string_view::npos || escape < start)
      return at(stop_.at, "this is not UTF-8");
    return at(escape, "this is not a JSON escape",
              R"(write a backslash as \\, or use / in a path)");
  }

  [[nodiscard]] Diagnostic bad_token(std::size_t offset) const {
    const char first = byte_at(offset);
    const std::string_view word = word_at(offset);
    const std::string lower = lower_case(word);
    if (first == '"') return bad_string(offset);
    if (first == ',' || first == '}' || first == ']' || first == ':') {
      return at(offset,
                stop_.after_key ? "the value is missing" : fmt::format("unexpected {}", first));
    }
    if (in_object() && !stop_.after_key) {
      if (first == '{' || first == '[') {
        return at(offset, "expected a key", "look for a missing } before this");
      }
      return at(offset, "a key needs double quotes",
                first >= '0' && first <= '9' ? "if this is a decimal comma, write a point"
                                             : "write " + in_quotes(word));
    }
    if (lower == "true" || lower == "false" || lower == "null") {
      return at(offset, fmt::format("{} must be in lower case", word), "write " + lower);
    }
    if (lower == "nan" || lower.ends_with("inf") || lower.ends_with("infinity")) {
      return at(offset, fmt::format("JSON has no {}", in_quotes(word)), "write a finite number");
    }
    if (std::string_view("+-.0123456789").find(first) != std::string_view::npos) {
      const bool overflows = stop_.at + 1 >= offset + word.size() &&
                             lower.find('e') != std::string::npos && lower.back() <= '9' &&
                             lower.back() >= '0' && first != '+' && first != '.';
      if (overflows) return at(offset, fmt::format("{} is too large a number", in_quotes(word)));
      return at(offset, fmt::format("{} is not a JSON number", in_quotes(word)),
                "put digits on both sides of a point, and no + in front");
    }
    return at(offset, fmt::format("{} is not a JSON value", in_quotes(word)),
              "text needs double quotes");
  }

  const JsonStop& stop_;
  std::string_view text_;
};

}  // namespace

Diagnostic explain_json_mistake(const JsonStop& stop) { return MistakeReader(stop).explain(); }

}  // namespace sortie
