#include "formats/json/json_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

/// Finds the tokens, since every node must know its place. Strings and numbers that are more than
/// their own bytes are left to the JSON library.
class JsonParser {
 public:
  JsonParser(Files& files, Span part, std::string_view bytes)
      : files_(files),
        text_(bytes.substr(0, part.end)),
        at_(part.begin),
        stop_{part, bytes.data(), part.begin} {}

  Node parse() {
    const Node root = value();
    if (const char next = next_token(); at_ < text_.size()) {
      if (next == '\0') fail(code::kSyntax, span(at_, at_ + 1), "a NUL byte");
      give_up();
    }
    return root;
  }

 private:
  [[nodiscard]] char byte() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  [[nodiscard]] Span span(std::size_t begin, std::size_t end) const {
    return stop_.text.source->span(begin, end);
  }

  /// Passes over white space, and returns the byte after it.
  char next_token() {
    while (byte() <= ' ' && (byte() == ' ' || byte() == '\n' || byte() == '\r' || byte() == '\t'))
      ++at_;
    return byte();
  }

  bool take(char wanted) {
    if (byte() != wanted) return false;
    ++at_;
    return true;
  }

  /// Notes a token that has been read, for the sake of a mistake after it.
  void accept(bool is_key, bool is_value) {
    stop_.after_good = at_;
    stop_.after_key = is_key;
    stop_.after_value = is_value;
  }

  [[noreturn]] void give_up() {
    stop_.at = at_;
    throw Error(explain_json_mistake(stop_));
  }

  Node value() {
    const char first = next_token();
    const std::size_t begin = at_;
    Node node;
    if (first == '"') {
      const std::string_view text = string();
      node = Node::make_string(text, span(begin, at_));
    } else if (first == '{' || first == '[') {
      node = brackets(first == '{');
    } else if (first == 't' || first == 'f') {
      word(first == 't' ? "true" : "false");
      node = Node::make_boolean(first == 't', span(begin, at_));
    } else if (first == 'n') {
      word("null");
      node = Node::make_null(span(begin, at_));
    } else {
      const double read = number();
      node = Node::make_number(read, span(begin, at_));
    }
    accept(false, true);
    return node;
  }

  void word(std::string_view wanted) {
    if (!text_.substr(at_).starts_with(wanted)) give_up();
    at_ += wanted.size();
  }

  Node brackets(bool is_object) {
    const Span outer = std::exchange(stop_.open, span(at_, at_ + 1));
    if (++depth_ > limits::kNesting) {
      fail(code::kLimit, stop_.open,
           fmt::format("nesting is deeper than the limit of {}", limits::kNesting));
    }
    ++at_;
    accept(false, false);
    const std::size_t first_child = children_.size();
    const char closer = is_object ? '}' : ']';
    for (bool goes_on = next_token() != closer; goes_on;
         goes_on = next_token() == ',' && take(',')) {
      const Node child = is_object ? member() : value();
      children_.push_back(child);
    }
    if (!take(closer)) give_up();

    const std::span<const Node> children = std::span(children_).subspan(first_child);
    if (is_object) refuse_repeated_keys(children);
    const Span where = span(std::exchange(stop_.open, outer).begin, at_);
    const Node node = is_object ? Node::make_object(files_, children, where)
                                : Node::make_list(files_, children, where);
    children_.resize(first_child);
    --depth_;
    return node;
  }

  Node member() {
    if (next_token() != '"') give_up();
    const std::size_t begin = at_;
    const std::string_view key = string();
    const Span written = span(begin, at_);
    accept(true, false);
    if (next_token() != ':') give_up();
    ++at_;
    return value().with_key(key, written);
  }

  std::string_view string() {
    const std::size_t begin = at_;
    static constexpr auto kIsPlain = [] {
      std::array<bool, 256> table{};
      for (int c = ' '; c < 0x80; ++c) table[c] = c != '"' && c != '\\';
      return table;
    }();
    at_ = std::find_if(text_.begin() + begin + 1, text_.end(),
                       [](unsigned char c) { return !kIsPlain[c]; }) -
          text_.begin();
    if (take('"')) return text_.substr(begin + 1, at_ - begin - 2);

    while (at_ < text_.size() && !take('"'))
      at_ = std::min(text_.size(), at_ + (byte() == '\\' ? 2 : 1));
    try {
      const auto decoded = nlohmann::json::parse(text_.substr(begin, at_ - begin));
      return keep_text(files_, decoded.get_ref<const std::string&>());
    } catch (const nlohmann::json::parse_error& error) {
      at_ = begin + error.byte - 1;
      give_up();
    }
  }

  /// Reads one or more digits. Their value is good only if they are few.
  std::uint64_t digits() {
    const std::size_t begin = at_;
    std::uint64_t sum = 0;
    for (; byte() >= '0' && byte() <= '9'; ++at_) sum = sum * 10 + (byte() - '0');
    if (at_ == begin) give_up();
    return sum;
  }

  double number() {
    constexpr std::size_t kExactDigits = 15;
    const std::size_t begin = at_;
    const bool is_negative = take('-');
    const auto whole = static_cast<std::int64_t>(take('0') ? 0 : digits());
    const std::size_t whole_end = at_;
    if (take('.')) digits();
    if (take('e') || take('E')) {
      if (!take('+')) take('-');
      digits();
    }
    if (at_ == whole_end && at_ - begin <= kExactDigits)
      return static_cast<double>(is_negative ? -whole : whole);

    const std::string_view written = text_.substr(begin, at_ - begin);
    double read = 0;
    if (std::from_chars(written.data(), written.data() + written.size(), read).ec == std::errc())
      return read;
    // It is out of range. One that is too small is zero, and one that is too large a mistake.
    const auto parsed = nlohmann::json::parse(written, nullptr, false);
    if (parsed.is_number()) return parsed.get<double>();
    --at_;
    give_up();
  }

  Files& files_;
  std::string_view text_;  ///< From the start of the source to the end of the part.
  std::size_t at_;
  std::size_t depth_ = 0;
  JsonStop stop_;
  std::vector<Node> children_;  ///< Those so far of every open bracket.
};

/// The offset of the closing quote, or of the end of the line if there is none.
std::size_t string_end(std::string_view text, std::size_t quote) {
  std::size_t at = quote + 1;
  while (at < text.size() && text[at] != '"' && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return at;
}

/// The offset just past the comment that starts at `at`; `at` itself if none does.
std::size_t comment_end(const Source& source, std::size_t at) {
  const std::string_view text = source.bytes();
  if (text.substr(at, 2) == "//") return std::min(text.size(), text.find_first_of("\r\n", at));
  if (text.substr(at, 2) != "/*") return at;
  const std::size_t close = text.find("*/", at + 2);
  if (close == std::string_view::npos) {
    fail(code::kSyntax, source.span(at, at + 2), "this comment is never closed", "end it with */");
  }
  return close + 2;
}

}  // namespace

Node parse_json_bytes(Files& files, Span part, std::string_view bytes) {
  if (part.text().starts_with("\ufeff")) part.begin += 3;
  return JsonParser(files, part, bytes).parse();
}

std::string as_strict_json(const Source& source) {
  std::string text(source.bytes());
  char last = '[';              // The last byte that was neither white space nor in a comment.
  char* spare_comma = nullptr;  // That byte, if it is a comma after a value.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (static_cast<unsigned char>(c) <= ' ') continue;
    if (const std::size_t end = c == '/' ? comment_end(source, at) : at; end > at) {
      std::fill_n(&text[at], end - at, ' ');
      at = end - 1;
      continue;
    }
    if (spare_comma != nullptr && (c == ']' || c == '}')) *spare_comma = ' ';
    const bool follows_value = last != '[' && last != '{' && last != ',' && last != ':';
    spare_comma = c == ',' && follows_value ? &text[at] : nullptr;
    last = c;
    if (c == '"') at = string_end(text, at);
  }
  return text;
}

}  // namespace sortie
