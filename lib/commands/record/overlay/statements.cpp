#include "commands/record/overlay/statements.hpp"

#include <algorithm>
#include <utility>

namespace sortie::record {
namespace {

/// Follows a script's indented blocks, a logical line at a time.
class StatementFinder {
 public:
  explicit StatementFinder(std::span<const ScriptToken> tokens) : tokens_(tokens) {}

  std::vector<Statement> find() && {
    for (; first_ < tokens_.size(); first_ = end_ + 1) {
      end_ = first_;
      while (end_ < tokens_.size() && tokens_[end_].kind != ScriptToken::Kind::newline) ++end_;
      if (end_ > first_) read_line();
    }
    return std::move(found_);
  }

 private:
  enum class Holds { members, accessors, patterns, code };

  struct Block {
    Holds holds = Holds::members;
    std::uint32_t depth = 0;              ///< Brackets that are open round a lambda's body.
    std::optional<std::uint32_t> indent;  ///< Known at the block's first line.
    std::optional<std::size_t> function;  ///< Until a statement has taken it.
    std::size_t last_opening = 0;
  };

  void read_line() {
    const ScriptToken& token = tokens_[first_];
    while (blocks_.size() > 1 &&
           (token.depth < blocks_.back().depth || token.indent < blocks_.back().indent)) {
      close_block();
    }
    Block& block = blocks_.back();
    if (!block.indent) block.indent = token.indent;
    // Otherwise the line goes on with the statement that a lambda's body broke into.
    const bool is_own = token.depth == block.depth && token.indent == block.indent &&
                        !has_at(first_, {")", "]", "}", ",", "."});
    const Holds holds = block.holds;
    const std::optional<std::size_t> function =
        is_own && holds == Holds::members ? function_name() : std::nullopt;
    if (is_own && holds == Holds::code) {
      read_statement();
    } else if (is_own && (holds != Holds::members || function)) {
      read_body_on_line(function);
    }
    close_lambdas();
    if (tokens_[end_ - 1].is(":")) {
      blocks_.push_back({is_own ? opened_by_line(holds) : Holds::code, tokens_[end_ - 1].depth,
                         std::nullopt, function});
      follows_on_ = false;
    }
  }

  void read_statement() {
    const ScriptToken& token = tokens_[first_];
    Block& block = blocks_.back();
    if (token.is("else")) return read_body_on_line(std::nullopt);
    if (token.is("elif")) {
      if (const auto colon = find_token(":", first_, token.depth))
        found_.push_back({first_, end_, block.last_opening, colon});
      follows_on_ = false;
      return;
    }
    if (token.is_quoted() && end_ == first_ + 1) return;  // A string that serves as a comment.
    if (!annotation_) block.last_opening = first_;
    annotation_ = token.kind == ScriptToken::Kind::annotation && holds_only_annotations();
    if (annotation_) return;
    found_.push_back({first_, end_, block.last_opening, std::nullopt, follows_on_,
                      std::exchange(block.function, std::nullopt)});
    follows_on_ = true;
    for (std::size_t at = first_; at < end_; ++at) {
      if (has_at(at, {"await", "return", "break", "continue", "while"})) follows_on_ = false;
    }
  }

  /// A body that stands after its heading's colon, as in `else: pass`.
  void read_body_on_line(std::optional<std::size_t> function) {
    const auto colon = find_token(":", function.value_or(first_), tokens_[first_].depth);
    if (colon && *colon + 1 < end_)
      found_.push_back({*colon + 1, end_, *colon + 1, std::nullopt, false, function});
    follows_on_ = false;
  }

  /// A bracket or a comma of the call that holds a lambda ends its body.
  void close_lambdas() {
    for (std::size_t at = first_; at < end_; ++at) {
      const ScriptToken& token = tokens_[at];
      const bool is_comma = token.is(",") && blocks_.back().holds != Holds::patterns;
      while (blocks_.back().depth > token.depth ||
             (is_comma && token.depth > 0 && blocks_.back().depth == token.depth)) {
        close_block();
      }
    }
  }

  void close_block() {
    blocks_.pop_back();
    follows_on_ = false;
  }

  [[nodiscard]] Holds opened_by_line(Holds outer) const {
    if (find_token("func", first_, tokens_[end_ - 1].depth)) return Holds::code;
    if (outer == Holds::members)
      return find_token("class", first_, 0) ? Holds::members : Holds::accessors;
    return outer == Holds::code && tokens_[first_].is("match") ? Holds::patterns : Holds::code;
  }

  [[nodiscard]] std::optional<std::size_t> function_name() const {
    const auto keyword = find_token("func", first_, 0);
    if (!keyword || find_token("var", first_, 0) || *keyword + 1 == end_) return std::nullopt;
    return *keyword + 1;
  }

  [[nodiscard]] bool holds_only_annotations() const {
    return std::ranges::all_of(tokens_.subspan(first_, end_ - first_), [&](const auto& token) {
      return token.kind == ScriptToken::Kind::annotation || token.depth > tokens_[first_].depth ||
             token.is("(") || token.is(")");
    });
  }

  [[nodiscard]] std::optional<std::size_t> find_token(std::string_view text, std::size_t from,
                                                      std::uint32_t depth) const {
    for (std::size_t at = from; at < end_; ++at) {
      if (tokens_[at].is(text) && tokens_[at].depth == depth) return at;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool has_at(std::size_t at, std::initializer_list<std::string_view> words) const {
    return std::ranges::count(words, tokens_[at].text) > 0;
  }

  std::span<const ScriptToken> tokens_;
  std::size_t first_ = 0;  ///< The logical line, without its line break.
  std::size_t end_ = 0;
  std::vector<Block> blocks_{Block{}};
  bool follows_on_ = false;
  bool annotation_ = false;  ///< The last line held only annotations, which are for the next.
  std::vector<Statement> found_;
};

}  // namespace

std::vector<Statement> statements_of(std::span<const ScriptToken> tokens) {
  return StatementFinder(tokens).find();
}

}  // namespace sortie::record
