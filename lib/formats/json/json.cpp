#include "formats/json/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <vector>

#include "formats/json/json_comments.hpp"
#include "formats/json/json_mistakes.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/repeated_keys.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

/// Reads through a pointer that the handler can see, which is how it learns positions.
struct SharedCursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** at;

  reference operator*() const { return **at; }
  SharedCursor& operator++() {
    ++*at;
    return *this;
  }
  bool operator==(const SharedCursor& other) const { return *at == *other.at; }
};

/// The SAX handler that builds nodes.
class NodeBuilder {
 public:
  /// `bytes` stand for those of the whole source, and live as long as `files`.
  NodeBuilder(Files& files, Span part, std::string_view bytes)
      : files_(files),
        part_(part),
        text_(bytes.data()),
        cursor_(text_ + part.begin),
        after_token_(part.begin) {}

  Node parse() {
    const char* end = text_ + part_.end;
    nlohmann::json::sax_parse(SharedCursor{&cursor_}, SharedCursor{&end}, this);
    if (cursor_ != end) fail(code::kSyntax, span(offset() - 1, offset()), "a NUL byte");
    return pending_.front();
  }

  bool null() { return add(Node::make_null(token())); }
  bool boolean(bool value) { return add(Node::make_boolean(value, token())); }
  bool number_integer(std::int64_t value) { return number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return number(value); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool string(std::string& value) {
    const Span where = token();
    return add(Node::make_string(lasting(value, where), where));
  }
  bool key(std::string& name) {
    key_span_ = token();
    key_ = lasting(name, key_span_);
    last_ = Token::key;
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(); }
  bool start_array(std::size_t /*size*/) { return open(); }
  bool end_object() {
    refuse_repeated_keys(children());
    return close(Node::make_object(files_, children(), span(open_.back().begin, offset())));
  }
  bool end_array() {
    return close(Node::make_list(files_, children(), span(open_.back().begin, offset())));
  }
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const std::exception& /*error*/) {
    const Span bracket = open_.empty() ? Span{} : span(open_.back().begin, open_.back().begin + 1);
    throw Error(explain_json_mistake({part_, text_, after_token_, part_.begin + position - 1,
                                      bracket, last_ == Token::key, last_ == Token::value}));
  }

 private:
  enum class Token { other, key, value };

  struct Bracket {
    std::size_t begin;
    std::size_t first_child;
    std::string_view key;
    Span key_span;
  };

  [[nodiscard]] std::size_t offset() const { return cursor_ - text_; }
  [[nodiscard]] Span span(std::size_t begin, std::size_t end) const {
    return part_.source->span(begin, end);
  }
  [[nodiscard]] std::span<const Node> children() const {
    return std::span(pending_).subspan(open_.back().first_child);
  }

  // Only white space and a joint can lie between the last token and this one.
  Span token(std::size_t read_past = 0) {
    std::size_t begin = after_token_;
    while (static_cast<unsigned char>(text_[begin]) <= ' ' || text_[begin] == ',' ||
           text_[begin] == ':') {
      ++begin;
    }
    after_token_ = offset() - read_past;
    return span(begin, after_token_);
  }

  // The lexer finds a number's end by reading one byte more, unless the text ends there.
  bool number(double value) {
    const bool ends_text = offset() == part_.end && cursor_[-1] >= '0' && cursor_[-1] <= '9';
    return add(Node::make_number(value, token(ends_text ? 0 : 1)));
  }

  // Every escape is longer than what it stands for, so equal sizes mean that there was none.
  std::string_view lasting(const std::string& value, Span quoted) {
    if (value.size() + 2 != quoted.end - quoted.begin) return keep_text(files_, value);
    return {text_ + quoted.begin + 1, value.size()};
  }

  bool add(const Node& value) {
    pending_.push_back(last_ == Token::key ? value.with_key(key_, key_span_) : value);
    last_ = Token::value;
    return true;
  }

  bool open() {
    const Span where = token();
    if (open_.size() == limits::kNesting) {
      fail(code::kLimit, where,
           fmt::format("nesting is deeper than the limit of {}", limits::kNesting));
    }
    open_.push_back({where.begin, pending_.size(), key_, last_ == Token::key ? key_span_ : Span{}});
    last_ = Token::other;
    return true;
  }

  bool close(const Node& value) {
    const Bracket bracket = open_.back();
    open_.pop_back();
    pending_.resize(bracket.first_child);
    key_ = bracket.key;
    key_span_ = bracket.key_span;
    last_ = key_span_.source != nullptr ? Token::key : Token::other;
    after_token_ = offset();
    return add(value);
  }

  Files& files_;
  Span part_;
  const char* text_;
  const char* cursor_;
  std::size_t after_token_;
  Token last_ = Token::other;
  std::string_view key_;
  Span key_span_;
  std::vector<Bracket> open_;
  std::vector<Node> pending_;  ///< The children so far of every open bracket.
};

std::string pointer_to(const Node& root, std::size_t offset) {
  std::string pointer;
  for (const Node* node = &root;;) {
    const std::span<const Node> children = node->children();
    const auto child =
        std::partition_point(children.begin(), children.end(),
                             [&](const Node& each) { return each.span().end <= offset; });
    if (child == children.end() || child->key_span().begin > offset) return pointer;
    pointer += '/';
    if (node->is_list()) pointer += std::to_string(child - children.begin());
    for (const char c : child->key())
      pointer += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
    node = &*child;
  }
}

Node parse_part(Files& files, Span part, std::string_view bytes) {
  // The lexer would pass over a second byte order mark, and put every position out by three.
  if (part.text().starts_with("\ufeff")) part.begin += 3;
  return NodeBuilder(files, part, bytes).parse();
}

Node parse_whole(Files& files, const Source& source, bool has_comments) {
  struct JsonRoot {
    Node node;
  };
  const auto parse = [&](Files& memory) {
    const Node root =
        parse_part(memory, source.span(source.text_begin(), source.bytes().size()),
                   has_comments ? keep_text(memory, as_strict_json(source)) : source.bytes());
    source.find_pointers_with([root](std::size_t offset) { return pointer_to(root, offset); });
    return JsonRoot{root};
  };
  return files.parsed<JsonRoot>(source, parse, has_comments ? "comments" : "").node;
}

}  // namespace

Node parse_json(Files& files, const Source& source) { return parse_whole(files, source, false); }

Node parse_jsonc(Files& files, const Source& source) { return parse_whole(files, source, true); }

Node parse_json(Files& files, Span part) { return parse_part(files, part, part.source->bytes()); }

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_text(const Node& node) {
  if (node.is_string()) return json_string(node.text());
  if (!node.is_list() && !node.is_object()) return node ? describe(node) : "null";
  std::string text = node.is_list() ? "[" : "{";
  for (const Node& child : node.children()) {
    if (text.size() > 1) text += ", ";
    if (node.is_object()) text += json_string(child.key()) + ": ";
    text += json_text(child);
  }
  return text + (node.is_list() ? "]" : "}");
}

}  // namespace sortie
