#include "formats/source/override.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "formats/json/json.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

// "a.b[1].c" as a, b, [1] and c.
std::vector<Span> steps_of(Span path) {
  std::vector<Span> steps;
  const std::string_view text = path.text();
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t from = begin + (text.substr(begin).starts_with('[') ? 1 : 0);
    const std::size_t end = std::min(text.size(), text.find_first_of(".[", from));
    steps.push_back(path.source->span(begin, end));
    if (begin == end) fail(code::kBadSet, steps.back(), "a step of the path is empty");
    if (steps.size() > limits::kNesting) {
      fail(code::kLimit, path,
           fmt::format("the path is deeper than the limit of {}", limits::kNesting));
    }
    begin = end < text.size() && text[end] == '[' ? end : end + 1;
  }
  return steps;
}

Node value_of(Files& files, Span written) {
  try {
    return parse_json(files, written);
  } catch (const Error&) {
    if (written.text().find_first_of("[{\"") == 0) throw;
    return Node::make_string(written.text(), written);
  }
}

std::string name_of_item(const Node& item) {
  for (const char* key : {"id", "entryId", "gunId", "enemyId", "bulletId", "componentId", "name"}) {
    if (const Node& name = item[key])
      return name.is_string() ? std::string(name.text()) : describe(name);
  }
  return {};
}

std::vector<std::size_t> items_called(const Node& list, std::string_view name) {
  std::vector<std::size_t> named;
  std::vector<std::size_t> typed;
  for (std::size_t i = 0; i < list.children().size(); ++i) {
    const Node& item = list.at(i);
    if (name_of_item(item) == name || item["name"].text() == name) named.push_back(i);
    if (same_word(item["type"].text(), name)) typed.push_back(i);
  }
  return named.empty() ? typed : named;
}

[[noreturn]] void fail_no_item(const Node& list, Span step) {
  std::vector<std::string> names;
  for (const Node& item : list.children()) {
    const std::string name = name_of_item(item);
    if (!name.empty() || item["type"])
      names.emplace_back(name.empty() ? item["type"].text() : name);
  }
  fail(code::kBadSet, step,
       fmt::format("nothing in {} is called {}", in_quotes(list.key()), in_quotes(step.text())),
       names.empty() ? "write an index as [0]" : suggestion(step.text(), names, "its items"));
}

// Takes from `steps` those that name an item: more than one if the id holds dots.
std::size_t take_item(const Node& list, std::span<const Span>& steps) {
  const Span first = steps.front();
  if (const std::string_view step = first.text(); step.starts_with('[') && step.ends_with(']')) {
    const std::int64_t index = parse_integer(step.substr(1, step.size() - 2)).value_or(-1);
    if (index < 0 || !list.at(index)) {
      fail(code::kBadSet, first, fmt::format("{} has no item {}", in_quotes(list.key()), step),
           fmt::format("it has {}, counted from 0", counted(std::ssize(list.children()), "item")));
    }
    steps = steps.subspan(1);
    return index;
  }
  for (std::size_t count = steps.size(); count > 0; --count) {
    const Span name = first.source->span(first.begin, steps[count - 1].end);
    const std::vector<std::size_t> found = items_called(list, name.text());
    if (found.empty()) continue;
    if (found.size() > 1) {
      fail(code::kBadSet, name,
           fmt::format("{} could mean any of {} items", in_quotes(name.text()), found.size()),
           fmt::format("use an index, such as [{}] or [{}]", found[0], found[1]));
    }
    steps = steps.subspan(count);
    return found.front();
  }
  fail_no_item(list, first);
}

Node with_value_at(Files& files, const Node& node, std::span<const Span> steps, const Node& value) {
  if (steps.empty()) return value;
  const Span step = steps.front();
  if (node.is_list()) {
    std::vector<Node> items(node.children().begin(), node.children().end());
    Node& item = items[take_item(node, steps)];
    item = with_value_at(files, item, steps, value);
    return node.with_children(files, items);
  }
  if ((node && !node.is_object()) || step.text().starts_with('[')) {
    fail(code::kBadSet, step,
         fmt::format("there is no {} in {}", in_quotes(step.text()), describe(node)));
  }
  const Node object =
      node ? node : Node::make_object(files, {}, step.source->span(step.begin, value.span().end));
  const Node& old = object[step.text()];
  const Node changed = with_value_at(files, old, steps.subspan(1), value);
  const bool is_new = changed.span().source == step.source;
  return object.with_member(files, changed.with_key(step.text(), is_new ? step : old.key_span()));
}

}  // namespace

Node with_override(Files& files, const Node& root, std::string_view assignment) {
  const Source& flag = files.hold("--set", std::string(assignment));
  require_utf8(flag);
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    fail(code::kBadSet, flag.span(0, assignment.size()), "expected PATH=VALUE");
  }
  return with_value_at(files, root, steps_of(flag.span(0, equals)),
                       value_of(files, flag.span(equals + 1, assignment.size())));
}

}  // namespace sortie
