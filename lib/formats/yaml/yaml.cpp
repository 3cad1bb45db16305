#include "formats/yaml/yaml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "formats/source/git_leftovers.hpp"
#include "formats/source/node.hpp"
#include "formats/source/text.hpp"
#include "formats/yaml/yaml_events.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

/// Builds nodes from events. An alias shares its anchor's nodes, and so their places.
class YamlComposer {
 public:
  YamlComposer(Files& files, const Source& source)
      : files_(files), events_(source), max_repeated_(1'000'000 + 4 * std::ssize(source.bytes())) {}

  std::vector<Node> documents() {
    std::vector<Node> found;
    while (advance() != Type::end_of_file) {
      const Node root = value(0).node;
      if (root.span().begin != root.span().end) found.push_back(root);
      advance();
      anchors_.clear();
    }
    return found;
  }

 private:
  using Type = YamlEvent::Type;

  struct Value {
    Node node;
    std::int64_t weight = 1;  ///< Values inside it, once every alias is written out.
    std::int64_t height = 0;  ///< Levels of nesting inside it.
  };

  Type advance() {
    event_ = &events_.next();
    return event_->type;
  }

  Value value(std::int64_t depth) {
    if (event_->type == Type::alias) return alias(depth);
    const std::string anchor = event_->anchor;
    anchors_.erase(anchor);
    const Value made = event_->type == Type::scalar ? scalar() : collection(depth);
    if (!anchor.empty()) anchors_.try_emplace(anchor, made);
    return made;
  }

  // A long text weighs more, since a pattern reads all of it each time that it is repeated.
  Value scalar() { return {yaml_scalar(files_, *event_), 1 + std::ssize(event_->text) / 64}; }

  Value alias(std::int64_t depth) {
    const auto found = anchors_.find(event_->anchor);
    if (found == anchors_.end()) {
      fail(code::kSyntax, event_->span,
           fmt::format("no finished value above has the anchor {}", in_quotes(event_->anchor)),
           "put text that starts with * in quotes");
    }
    if ((repeated_ += found->second.weight) > max_repeated_) {
      fail(code::kLimit, event_->span,
           "aliases repeat more than the limit of " + counted(max_repeated_, "value"),
           "aliases of values that hold aliases multiply");
    }
    require_shallow(depth + found->second.height);
    return found->second;
  }

  void require_shallow(std::int64_t depth) const {
    if (depth <= limits::kNesting) return;
    fail(code::kLimit, event_->span,
         fmt::format("nesting is deeper than the limit of {}", limits::kNesting));
  }

  Value collection(std::int64_t depth) {
    require_shallow(depth + 1);
    const bool is_list = event_->type == Type::list;
    Span whole = event_->span;
    Value made{.height = 1};
    std::vector<Node> children;
    std::vector<Node> merged;
    while (advance() != Type::close) {
      const bool is_merge =
          !is_list && event_->type == Type::scalar && event_->is_plain && event_->text == "<<";
      const Node name = is_list ? Node() : key(depth);
      const Value child = value(depth + 1);
      made.weight += child.weight;
      made.height = std::max(made.height, child.height + 1);
      if (is_merge) {
        merged.push_back(child.node.with_key(name.text(), name.span()));
      } else {
        children.push_back(is_list ? child.node : child.node.with_key(name.text(), name.span()));
      }
    }
    whole.end = event_->span.end;
    if (!is_list) refuse_repeated_keys(children);
    if (!merged.empty()) merge(merged, children);
    made.node = (is_list ? Node::make_list : Node::make_object)(files_, children, whole);
    return made;
  }

  // As JSON would have it, every key is text: `1:` is "1". Moves on to the key's value.
  Node key(std::int64_t depth) {
    const Span where = event_->span;
    const bool is_written_here = event_->type == Type::scalar;
    const Node name = value(depth + 1).node;
    if (name.is_list() || name.is_object()) {
      fail(code::kSyntax, where, "a key must be text or a number, not " + describe(name),
           "put text that starts with [ or { in quotes");
    }
    const std::string_view text =
        name.is_string() ? name.text()
                         : keep_text(files_, is_written_here ? event_->text : describe(name));
    advance();
    return Node::make_string(text, where);
  }

  // A mapping's own keys win, and then those of the earlier source.
  static void merge(std::span<const Node> merged, std::vector<Node>& members) {
    std::unordered_set<std::string_view> taken;
    for (const Node& member : members) taken.insert(member.key());
    for (const Node& given : merged) {
      for (const Node& source : given.is_list() ? given.children() : std::span(&given, 1)) {
        if (!source.is_object()) {
          fail(code::kSyntax, given.key_span(), "<< takes a mapping, or a list of them");
        }
        for (const Node& member : source.children()) {
          if (taken.insert(member.key()).second) members.push_back(member);
        }
      }
    }
  }

  Files& files_;
  YamlEvents events_;
  const YamlEvent* event_ = nullptr;
  std::unordered_map<std::string, Value> anchors_;
  std::int64_t repeated_ = 0;
  std::int64_t max_repeated_;
};

}  // namespace

std::span<const Node> parse_yaml(Files& files, const Source& source) {
  struct YamlDocuments {
    std::vector<Node> roots;
  };
  const auto parse = [&](Files& memory) {
    refuse_lfs_pointer(source);  // It is valid YAML: one long text.
    std::vector<Node> roots = YamlComposer(memory, source).documents();
    if (roots.empty()) roots.push_back(Node::make_null(source.span(0, 0)));
    return YamlDocuments{std::move(roots)};
  };
  return files.parsed<YamlDocuments>(source, parse).roots;
}

}  // namespace sortie
