#include "formats/source/node.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "formats/files/files.hpp"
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

}  // namespace

Node::Node(Type type, Span where, std::size_t size)
    : span_(where),
      key_begin_(where.begin),
      key_end_(where.end),
      size_(static_cast<std::uint32_t>(size)),
      type_(static_cast<std::uint32_t>(type)) {}

Node Node::make_null(Span where) { return {Type::null, where, 0}; }

Node Node::make_boolean(bool value, Span where) {
  Node node(Type::boolean, where, 0);
  node.value_.boolean = value;
  return node;
}

Node Node::make_number(double value, Span where) {
  Node node(Type::number, where, 0);
  node.value_.number = value;
  return node;
}

Node Node::make_string(std::string_view value, Span where) {
  Node node(Type::string, where, value.size());
  node.value_.text = value.data();
  return node;
}

Node Node::make_list(Files& files, std::span<const Node> items, Span where) {
  return Node(Type::list, where, 0).with_children(files, items);
}

Node Node::make_object(Files& files, std::span<const Node> members, Span where) {
  return Node(Type::object, where, 0).with_children(files, members);
}

Node Node::with_key(std::string_view key, Span written) const {
  if (written.source == nullptr || written.source != span_.source) written = span_;
  Node member = *this;
  member.key_ = key.data();
  member.key_size_ = static_cast<std::uint32_t>(key.size());
  member.key_begin_ = written.begin;
  member.key_end_ = written.end;
  return member;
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
  return is_number() && value_.number - std::trunc(value_.number) == 0;  // Infinity is not one.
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
    // Keys of one length mostly differ at the end, and looking there spares a call to memcmp.
    const std::string_view own = member.key();
    if (own.size() == key.size() && (key.empty() || (own.back() == key.back() && own == key))) {
      return member;
    }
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

}  // namespace sortie
