#include "formats/godot/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "formats/source/git_leftovers.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

bool is_godot_word(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         c == '-' || c == '+' || c == '.';
}

char closing_bracket(char c) { return c == '(' ? ')' : c == '[' ? ']' : c == '{' ? '}' : '\0'; }

}  // namespace

void GodotScanner::fail_here(const std::string& expected) const {
  refuse_merge_marker(source_, at_);
  const Span here = source_.span(at_, std::min(at_ + 1, text_.size()));
  fail(code::kSyntax, here, fmt::format("expected {}{}", expected, done() ? ", not the end" : ""),
       peek() == '#' ? "a comment starts with \";\": Godot would lose the line after this" : "");
}

void GodotScanner::skip_space() {
  while (!done()) {
    const char c = text_[at_];
    if (c == ';') {
      at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
    } else if (c == ' ' || c == '\t' || c == '\r' || c == '\n') {
      ++at_;
    } else {
      return;
    }
  }
}

bool GodotScanner::at_line_end() {
  while (peek() == ' ' || peek() == '\t') ++at_;
  return done() || peek() == '\r' || peek() == '\n' || peek() == ';';
}

bool GodotScanner::take(char c) {
  skip_space();
  if (peek() != c) return false;
  ++at_;
  return true;
}

void GodotScanner::expect(char c) {
  if (!take(c)) fail_here(fmt::format("\"{}\"", c));
}

Span GodotScanner::word() {
  const std::size_t begin = at_;
  while (is_godot_word(peek())) ++at_;
  return since(begin);
}

Span GodotScanner::until(std::string_view stops) {
  const std::size_t begin = at_;
  at_ = std::min(text_.find_first_of(stops, at_), text_.size());
  return since(begin);
}

Span GodotScanner::string() {
  const std::size_t begin = at_;
  while (true) {
    at_ = text_.find('"', at_ + 1);
    if (at_ == std::string_view::npos) {
      fail(code::kSyntax, source_.span(begin, begin + 1), "this string is never closed",
           "the file may have been cut short");
    }
    const std::size_t backslashes = at_ - 1 - text_.find_last_not_of('\\', at_ - 1);
    if (backslashes % 2 == 0) break;
  }
  ++at_;
  return since(begin);
}

Span GodotScanner::group() {
  const std::size_t begin = at_;
  std::vector<std::size_t> open;
  while (!done()) {
    const char c = text_[at_];
    if (c == '"') {
      string();
      continue;
    }
    if (c == ';') {
      skip_space();
      continue;
    }
    if (closing_bracket(c) != '\0') {
      open.push_back(at_);
      if (std::ssize(open) > limits::kNesting) {
        fail(code::kLimit, source_.span(at_, at_ + 1),
             fmt::format("nested deeper than the limit of {}", limits::kNesting));
      }
    } else if (c == ')' || c == ']' || c == '}' || c == '=' || c == '<') {
      const char wanted = closing_bracket(text_[open.back()]);
      if (c == '=') break;  // The next property has begun.
      if (c != wanted) fail_here(fmt::format("\"{}\"", wanted));
      open.pop_back();
    }
    ++at_;
    if (open.empty()) return since(begin);
  }
  fail(code::kSyntax, source_.span(open.back(), open.back() + 1), "this bracket is never closed",
       "the file may have been cut short");
}

Span GodotScanner::value() {
  skip_space();
  const std::size_t begin = at_;
  if (peek() == '&' || peek() == '^' || peek() == '@') ++at_;
  if (peek() == '"') {
    string();
  } else if (peek() == '[' || peek() == '{') {
    group();
  } else {
    if (peek() == '#') ++at_;  // A colour.
    if (word().text().empty()) fail_here("a value");
    if (peek() == '[') group();
    const std::size_t bracket = text_.find_first_not_of(" \t", at_);
    if (bracket != text_.npos && text_[bracket] == '(') {
      at_ = bracket;
      group();
    }
  }
  return since(begin);
}

Span GodotScanner::key() {
  if (peek() == '"') return string();
  const std::size_t begin = at_;
  const std::size_t stop = std::min(text_.find_first_of("=\n", at_), text_.size());
  if (stop == at_ || stop == text_.size() || text_[stop] != '=') {
    fail_here("a [heading] or a line such as name = value");
  }
  at_ = text_.find_last_not_of(" \t", stop - 1) + 1;
  return since(begin);
}

}  // namespace sortie
