#include "project/script_tokens.hpp"

#include <algorithm>
#include <array>

#include "formats/godot/text.hpp"

namespace sortie {
namespace {

using TokenKind = ScriptToken::Kind;

bool is_script_digit(char c) { return c >= '0' && c <= '9'; }
bool is_script_quote(char c) { return c == '"' || c == '\''; }
bool is_script_blank(char c) { return c == ' ' || c == '\t'; }

/// Godot 4 takes Unicode letters in names, so every byte past ASCII counts as a letter.
bool is_script_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

/// A quoted literal, found by its opening quote.
struct ScriptLiteral {
  std::string_view inside;
  std::size_t end = std::string_view::npos;  ///< Past the closing quote; `npos` if there is none.

  ScriptLiteral(std::string_view text, std::size_t quote) {
    const std::string_view tripled = text[quote] == '"' ? R"(""")" : "'''";
    const std::string_view mark = tripled.substr(text.substr(quote).starts_with(tripled) ? 0 : 2);
    const std::size_t first = quote + mark.size();
    for (std::size_t at = first; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
      if (text[at] != mark[0] || !text.substr(at).starts_with(mark)) continue;
      inside = text.substr(first, at - first);
      end = at + mark.size();
      return;
    }
  }
};

void append_script_unescaped(std::string& out, std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] != '\\' || at + 1 == text.size()) {
      out += text[at++];
    } else if (const std::size_t length = append_godot_code_point(out, text, at)) {
      at += length;
    } else if (text.substr(at + 1).starts_with("\r\n")) {
      at += 3;
    } else {
      const char escaped = text[at + 1];
      const std::size_t known = std::string_view("abfnrtv").find(escaped);
      if (escaped != '\n') out += known == text.npos ? escaped : "\a\b\f\n\r\t\v"[known];
      at += 2;
    }
  }
}

class ScriptTokenizer {
 public:
  explicit ScriptTokenizer(std::string_view script)
      : text_(script), at_(script.starts_with("\xEF\xBB\xBF") ? 3 : 0), line_begin_(at_) {}

  std::vector<ScriptToken> run() && {
    tokens_.reserve(std::min<std::size_t>(text_.size() / 3, 1 << 16));
    while (at_ < text_.size()) {
      if (is_script_blank(peek())) {
        ++at_;
      } else if (const std::size_t length = line_break_at(at_)) {
        end_line(length);
      } else if (peek() == '\\' && line_break_at(at_ + 1) > 0) {
        pass_line_break(1 + line_break_at(at_ + 1));
        is_continued_ = true;
      } else {
        read_token();
      }
    }
    if (in_statement_) add(TokenKind::newline, at_);
    return std::move(tokens_);
  }

 private:
  /// What an open bracket holds so far.
  enum class Holds : std::uint8_t { values, lambda, lambda_body };

  [[nodiscard]] char char_at(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  [[nodiscard]] char peek(std::size_t ahead = 0) const { return char_at(at_ + ahead); }

  [[nodiscard]] std::size_t line_break_at(std::size_t at) const {
    if (char_at(at) == '\r') return char_at(at + 1) == '\n' ? 2 : 1;
    return char_at(at) == '\n' ? 1 : 0;
  }

  [[nodiscard]] std::size_t past_name(std::size_t at) const {
    while (is_script_letter(char_at(at)) || is_script_digit(char_at(at))) ++at;
    return at;
  }

  [[nodiscard]] std::size_t past_blanks(std::size_t at) const {
    while (is_script_blank(char_at(at))) ++at;
    return at;
  }

  void pass_line_break(std::size_t length) {
    line_begin_ = at_ += length;
    ++line_;
  }

  void end_line(std::size_t length) {
    if (!open_.empty() && open_.back() == Holds::lambda && last_.is(":"))
      open_.back() = Holds::lambda_body;
    if (in_statement_ && !is_continued_ && (open_.empty() || open_.back() == Holds::lambda_body)) {
      tokens_.push_back(
          {TokenKind::newline, text_.substr(at_, length), at_, line_, indent_, depth()});
      last_ = tokens_.back();
      in_statement_ = false;
    }
    pass_line_break(length);
  }

  [[nodiscard]] std::uint32_t depth() const { return static_cast<std::uint32_t>(open_.size()); }

  /// Adds the token that runs from the cursor to `end`, and passes over it.
  void add(TokenKind kind, std::size_t end) {
    if (!in_statement_) indent_ = static_cast<std::uint32_t>(at_ - line_begin_);
    ScriptToken& token = tokens_.emplace_back();
    const std::string_view text(text_.data() + at_, end - at_);
    token = {kind, text, at_, line_, indent_, depth()};
    if (kind != TokenKind::comment) {
      last_.kind = kind;
      last_.text = text;
      in_statement_ = true;
      is_continued_ = false;
    }
    const bool may_span_lines =
        token.is_quoted() || kind == TokenKind::get_node || kind == TokenKind::invalid;
    if (!may_span_lines) at_ = end;
    while (at_ < end) {
      const std::size_t length = line_break_at(at_);
      if (length > 0) ++line_;
      at_ += std::max<std::size_t>(length, 1);
    }
  }

  void add_literal(TokenKind kind, std::size_t quote) {
    const std::size_t end = ScriptLiteral(text_, quote).end;
    add(end == text_.npos ? TokenKind::invalid : kind, std::min(end, text_.size()));
  }

  /// Whether an operator comes next, which tells the remainder `a %b` from the node `%b`.
  [[nodiscard]] bool follows_a_value() const {
    constexpr std::array<std::string_view, 13> kBeforeValues{
        "and", "await", "elif",   "else", "if",    "in",   "match",
        "not", "or",    "return", "when", "while", "yield"};
    if (!in_statement_ || last_.kind == TokenKind::annotation) return false;
    if (last_.kind == TokenKind::symbol) return last_.is(")") || last_.is("]") || last_.is("}");
    return std::find(kBeforeValues.begin(), kBeforeValues.end(), last_.text) == kBeforeValues.end();
  }

  /// The end of the last whole name in the path whose `$` or `%` is at the cursor. The cursor
  /// itself if there is no name.
  [[nodiscard]] std::size_t past_node_path() const {
    std::size_t end = at_;
    std::size_t at = peek() == '$' ? past_blanks(at_ + 1) : at_;
    if (char_at(at) == '/') at = past_blanks(at + 1);
    while (true) {
      if (char_at(at) == '%') at = past_blanks(at + 1);
      if (is_script_quote(char_at(at))) {
        at = ScriptLiteral(text_, at).end;
        if (at == text_.npos) return end;
      } else if (is_script_letter(char_at(at))) {
        at = past_name(at);
      } else {
        return end;
      }
      end = at;
      at = past_blanks(at);
      if (char_at(at) != '/') return end;
      at = past_blanks(at + 1);
    }
  }

  [[nodiscard]] std::size_t past_number() const {
    if (peek() == '0' && std::string_view("xXbB").find(peek(1)) != text_.npos)
      return past_name(at_);
    std::size_t at = at_;
    const auto pass_digits = [&] {
      while (is_script_digit(char_at(at)) || char_at(at) == '_') ++at;
    };
    pass_digits();
    if (char_at(at) == '.' && char_at(at + 1) != '.') {
      ++at;
      pass_digits();
    }
    const std::size_t exponent = at + (char_at(at + 1) == '-' || char_at(at + 1) == '+' ? 2 : 1);
    if ((char_at(at) == 'e' || char_at(at) == 'E') && is_script_digit(char_at(exponent))) {
      at = exponent;
      pass_digits();
    }
    return at;
  }

  void read_symbol() {
    const char c = peek();
    if (c == '(' || c == '[' || c == '{') {
      add(TokenKind::symbol, at_ + 1);
      return open_.push_back(Holds::values);
    }
    if (!open_.empty()) {
      if (c == ')' || c == ']' || c == '}') open_.pop_back();
      if (c == ',' && open_.back() == Holds::lambda_body) open_.back() = Holds::lambda;
    }
    if (c == ')' || c == ',' || c == ']' || c == '}' || c == ';' || c == '?' || c == '~')
      return add(TokenKind::symbol, at_ + 1);
    if (std::string_view("+-*/%&|^<>=!:.").find(c) == text_.npos)
      return add(TokenKind::invalid, at_ + 1);
    std::size_t length = 1;
    if (c == '.') {
      while (length < 3 && peek(length) == '.') ++length;
    } else if (c == '-' && peek(1) == '>') {
      length = 2;
    } else {
      if (peek(1) == c && std::string_view("*<>&|").find(c) != text_.npos) ++length;
      if (peek(length) == '=') ++length;
    }
    add(TokenKind::symbol, at_ + length);
  }

  void read_token() {
    const char c = peek();
    if (c == '#') {
      std::size_t end = at_;
      while (end < text_.size() && text_[end] != '\n' && text_[end] != '\r') ++end;
      return add(TokenKind::comment, end);
    }
    if (is_script_quote(c)) return add_literal(TokenKind::string, at_);
    if (is_script_quote(peek(1))) {
      if (c == 'r') return add_literal(TokenKind::string, at_ + 1);
      if (c == '&') return add_literal(TokenKind::string_name, at_ + 1);
      if (c == '^' || c == '@') return add_literal(TokenKind::node_path, at_ + 1);
    }
    if (is_script_letter(c)) {
      add(TokenKind::name, past_name(at_));
      if (last_.is("func") && !open_.empty() && open_.back() == Holds::values)
        open_.back() = Holds::lambda;
      return;
    }
    if (is_script_digit(c) || (c == '.' && is_script_digit(peek(1))))
      return add(TokenKind::number, past_number());
    if (c == '@' && is_script_letter(peek(1)))
      return add(TokenKind::annotation, past_name(at_ + 1));
    if (c == '$' || (c == '%' && !follows_a_value())) {
      if (const std::size_t end = past_node_path(); end > at_) return add(TokenKind::get_node, end);
    }
    read_symbol();
  }

  std::string_view text_;
  std::size_t at_;
  std::size_t line_begin_;
  std::uint32_t line_ = 1;
  std::uint32_t indent_ = 0;
  bool in_statement_ = false;
  bool is_continued_ = false;  ///< A backslash carries on over any lines of comment below it.
  ScriptToken last_;           ///< The kind and text of the last token that is not a comment.
  std::vector<Holds> open_;
  std::vector<ScriptToken> tokens_;
};

}  // namespace

std::string ScriptToken::value() const {
  if (kind != Kind::get_node && !is_quoted()) return std::string(text);
  std::string out;
  for (std::size_t at = is_script_quote(text[0]) || text[0] == '%' ? 0 : 1; at < text.size();) {
    if (!is_script_quote(text[at])) {
      if (!is_script_blank(text[at])) out += text[at];
      ++at;
      continue;
    }
    const ScriptLiteral literal(text, at);
    if (text[0] == 'r') return std::string(literal.inside);
    append_script_unescaped(out, literal.inside);
    at = literal.end;
  }
  return out;
}

std::vector<ScriptToken> script_tokens(std::string_view script) {
  return ScriptTokenizer(script).run();
}

}  // namespace sortie
