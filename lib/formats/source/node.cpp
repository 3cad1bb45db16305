#include "formats/source/node.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

constexpr Node kMissingNode;

const Node* keep_nodes(Files& files, std::span<const Node> nodes) {
  if (nodes.empty()) return nullptr;
  auto* kept = static_cast<Node*>(files.memory().allocate(nodes.size_bytes(), alignof(Node)));
  std::uninitialized_copy(nodes.begin(), nodes.end(), kept);
  return kept;
}

std::vector<const Node*> members_by_key(const Node& object) {
  std::vector<const Node*> members;
  for (const Node& member : object.children()) members.push_back(&member);
  std::sort(members.begin(), members.end(),
            [](const Node* a, const Node* b) { return a->key() < b->key(); });
  return members;
}

[[noreturn]] void fail_repeated(const Node& first, const Node& second) {
  const Span earlier = first.key_span();
  fail(code::kDuplicateKey, second.key_span(),
       fmt::format("the key {} is given twice", in_quotes(second.key())),
       fmt::format("first on line {}", earlier.source->position(earlier.begin).line));
}

}  // namespace

Node Node::make_list(Files& files, std::span<const Node> items, Span where) {
  return Node(Type::list, where, 0, {}).with_children(files, items);
}

Node Node::make_object(Files& files, std::span<const Node> members, Span where) {
  return Node(Type::object, where, 0, {}).with_children(files, members);
}

Node Node::with_member(Files& files, const Node& member) const {
  std::vector<Node> members(children().begin(), children().end());
  if (const Node& old = (*this)[member.key()]) {
    members[&old - children().data()] = member;
  } else {
    members.push_back(member);
  }
  return with_children(files, members);
}

Node Node::with_children(Files& files, std::span<const Node> children) const {
  Node copy = *this;
  copy.value_.children = keep_nodes(files, children);
  copy.size_ = static_cast<std::uint32_t>(children.size());
  return copy;
}

bool Node::is_integer() const {
  if (!is_number()) return false;
  const double number = value_.number;
  // Every larger number is whole, but infinity.
  return std::abs(number) < 0x1p53
             ? static_cast<double>(static_cast<std::int64_t>(number)) == number
             : std::isfinite(number);
}

std::string_view Node::key_as_written() const {
  if (key_begin_ == span_.begin || key_begin_ == key_end_) return key();
  std::string_view written = trimmed(key_span().text());
  if (written.size() >= 2 && written.front() == written.back() &&
      (written.front() == '"' || written.front() == '\'')) {
    written = written.substr(1, written.size() - 2);
  }
  return written.find('\\') == std::string_view::npos ? written : key();
}

const Node& Node::operator[](std::string_view key) const {
  if (!is_object()) return kMissingNode;
  for (const Node& member : children()) {
    // Keys are short, and those of one length mostly differ at the end.
    if (member.key_size_ != key.size()) continue;
    std::size_t left = key.size();
    while (left > 0 && member.key_[left - 1] == key[left - 1]) --left;
    if (left == 0) return member;
  }
  return kMissingNode;
}

const Node& Node::at(std::size_t index) const {
  return index < children().size() ? children()[index] : kMissingNode;
}

std::int64_t Node::integer(std::int64_t fallback) const {
  if (!is_integer()) return fallback;
  return static_cast<std::int64_t>(std::clamp(value_.number, -0x1p53, 0x1p53));
}

std::optional<Vec2d> Node::as_point() const {
  if (is_string()) {
    const std::string_view written = text();
    if (!written.starts_with('(') || !written.ends_with(')')) return {};
    const auto parts = split(written.substr(1, written.size() - 2), ',');
    const auto x = parse_number(parts.front());
    const auto y = parse_number(parts.back());
    return parts.size() == 2 && x && y ? std::optional(Vec2d{*x, *y}) : std::nullopt;
  }
  const Node& x = is_list() ? at(0) : (*this)["x"];
  const Node& y = is_list() ? at(1) : (*this)["y"];
  if (!x.is_number() || !y.is_number() || (is_list() && size_ != 2)) return {};
  return Vec2d{x.number(), y.number()};
}

std::optional<std::size_t> Node::index_among(std::span<const std::string_view> names) const {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (is_string() ? same_word(text(), names[index]) : number(-1) == static_cast<double>(index)) {
      return index;
    }
  }
  return {};
}

std::string_view keep_text(Files& files, std::string_view text) {
  auto* kept = static_cast<char*>(files.memory().allocate(text.size() + 1, 1));
  text.copy(kept, text.size());
  return {kept, text.size()};
}

bool same_value(const Node& a, const Node& b) {
  if (a.type() != b.type() || a.children().size() != b.children().size()) return false;
  if (a.is_list()) {
    return std::equal(a.children().begin(), a.children().end(), b.children().begin(), same_value);
  }
  if (a.is_object()) {
    const auto ours = members_by_key(a);
    const auto theirs = members_by_key(b);
    return std::equal(ours.begin(), ours.end(), theirs.begin(), [](const Node* x, const Node* y) {
      return x->key() == y->key() && same_value(*x, *y);
    });
  }
  return a.number() == b.number() && a.boolean() == b.boolean() && a.text() == b.text();
}

std::string describe(const Node& node) {
  switch (node.type()) {
    case Node::Type::missing:
      return "nothing";
    case Node::Type::null:
      return "null";
    case Node::Type::boolean:
      return node.boolean() ? "true" : "false";
    case Node::Type::number:
      return fmt::format("{}", node.number());
    case Node::Type::string:
      return in_quotes(node.text());
    case Node::Type::list:
      return "a list";
    case Node::Type::object:
      break;
  }
  return "an object";
}

void refuse_repeated_keys(std::span<const Node> members) {
  constexpr std::size_t kFewEnoughToPair = 24;
  if (members.size() <= kFewEnoughToPair) {
    std::uint64_t seen = 0;  // A bit for each key, from its size and its last byte.
    for (std::size_t i = 0; i < members.size(); ++i) {
      const std::string_view key = members[i].key();
      const std::uint64_t bit = std::uint64_t{1}
                                << (key.empty() ? 0 : key.size() * 5 + key.back()) % 64;
      if ((std::exchange(seen, seen | bit) & bit) == 0) continue;
      for (const Node& earlier : members.first(i)) {
        if (earlier.key() == key) fail_repeated(earlier, members[i]);
      }
    }
    return;
  }
  std::vector<std::pair<std::string_view, const Node*>> sorted;
  for (const Node& member : members) sorted.emplace_back(member.key(), &member);
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i - 1].first == sorted[i].first) {
      fail_repeated(*sorted[i - 1].second, *sorted[i].second);
    }
  }
}

}  // namespace sortie
