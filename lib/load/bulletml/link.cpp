#include <fmt/core.h>

#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "formats/source/text.hpp"
#include "load/bulletml/codes.hpp"
#include "load/bulletml/tree.hpp"

namespace sortie::bulletml {
namespace {

Tag defined_by(const Element& reference) {
  if (reference.tag == Tag::action_ref) return Tag::action;
  return reference.tag == Tag::bullet_ref ? Tag::bullet : Tag::fire;
}

class Linker {
 public:
  Linker(Tree& tree, Diagnostics& diagnostics) : tree_(tree), diagnostics_(diagnostics) {
    for (Element& child : tree.root.children) {
      outermost_.insert(&child);
      gather(child);
    }
  }

  /// False if a label is unknown.
  bool resolve() {
    std::set<std::string_view> excused(tree_.lost_labels.begin(), tree_.lost_labels.end());
    bool resolved = true;
    for (Element* reference : references_) {
      const auto found = labels_.find({defined_by(*reference), reference->label});
      if (found != labels_.end()) {
        reference->target = found->second;
        continue;
      }
      resolved = false;
      if (reference->label_span.source != nullptr && excused.insert(reference->label).second) {
        // A suggestion costs a pass over every label, so only the first few get one.
        report_unknown(*reference, excused.size() < 100);
      }
    }
    return resolved;
  }

  void warn() {
    std::unordered_set<const Element*> used;
    for (const Element* reference : references_) {
      used.insert(reference->target);
      if (outermost_.contains(reference->target) || reference->target->is_top()) continue;
      diagnostics_.report(
          code::kNestedLabel, reference->label_span,
          fmt::format("{} is inside another element, where libbulletml loses its way",
                      in_quotes(reference->label)),
          "move it up to be a child of <bulletml>");
    }
    if (tree_.tops.empty()) {
      diagnostics_.report(code::kNoTopAction, tree_.root.span,
                          "no action has a label that starts with \"top\", so nothing runs");
      return;
    }
    for (const Element& child : tree_.root.children) {
      if (!child.is_top() && !used.contains(&child)) report_unused(child);
    }
  }

 private:
  void gather(Element& element) {
    if (element.is_reference()) {
      references_.push_back(&element);
    } else if (element.label_span.source != nullptr) {
      labels_[{element.tag, element.label}] = &element;
      if (element.is_top()) tree_.tops.push_back(&element);
    }
    for (Element& child : element.children) gather(child);
  }

  void report_unknown(const Element& reference, bool suggest) {
    const Tag tag = defined_by(reference);
    std::vector<std::string> known;
    for (auto it = labels_.lower_bound({tag, {}});
         suggest && it != labels_.end() && it->first.first == tag; ++it) {
      known.emplace_back(it->first.second);
    }
    diagnostics_.report(
        code::kUnknownLabel, reference.label_span,
        fmt::format("no <{}> has the label {}", name_of(tag), in_quotes(reference.label)),
        known.empty() ? "" : suggestion(reference.label, known, "labels"));
  }

  void report_unused(const Element& element) {
    if (element.label_span.source == nullptr) {
      diagnostics_.report(
          code::kUnusedLabel, element.span,
          fmt::format("this <{}> has no label, so it never runs", name_of(element.tag)));
      return;
    }
    const Element* winner = labels_.at({element.tag, element.label});
    diagnostics_.report(
        code::kUnusedLabel, element.label_span,
        fmt::format("the {} {} is never used", name_of(element.tag), in_quotes(element.label)),
        winner == &element ? ""
                           : fmt::format("the one on line {} has the same label, and wins",
                                         winner->span.source->position(winner->span.begin).line));
  }

  Tree& tree_;
  Diagnostics& diagnostics_;
  std::map<std::pair<Tag, std::string_view>, const Element*> labels_;
  std::vector<Element*> references_;
  std::unordered_set<const Element*> outermost_;
};

/// Follows actions in the order that they would run. BulletML has no conditions and every loop
/// runs at least once, so a cycle is endless: that is fine if it waits, and an error if not.
class RecursionFinder {
 public:
  RecursionFinder(Element& root, Diagnostics& diagnostics) : diagnostics_(diagnostics) {
    index(root);
  }

  void mark() {
    for (Element* action : in_order_) {
      if (actions_[action].state == Visit::unseen) follow(actions_[action]);
    }
  }

 private:
  struct Visit {
    enum State : std::uint8_t { unseen, open, done };
    Element* element = nullptr;
    State state = unseen;
    bool waits = false;
    std::size_t waits_before = 0;
  };

  struct Place {
    Element* element;
    Visit* visit = nullptr;  ///< Null for what is inline.
    std::size_t next = 0;
  };

  void index(Element& element) {
    if (element.tag == Tag::action && element.label_span.source != nullptr) {
      actions_[&element].element = &element;
      in_order_.push_back(&element);
    }
    for (Element& child : element.children) index(child);
  }

  /// A chain of references can be far longer than the machine's stack is deep.
  void follow(Visit& first) {
    enter(first);
    while (!path_.empty()) {
      Place& place = path_.back();
      if (place.next < place.element->children.size()) {
        visit(place.element->children[place.next++]);
        continue;
      }
      if (place.visit != nullptr) {
        place.visit->state = Visit::done;
        place.visit->waits = waits_ > place.visit->waits_before;
      }
      path_.pop_back();
    }
  }

  void enter(Visit& action) {
    action.state = Visit::open;
    action.waits_before = waits_;
    path_.push_back({action.element, &action});
  }

  void visit(Element& command) {
    if (command.tag == Tag::wait) ++waits_;
    if (command.tag == Tag::repeat || command.tag == Tag::action) path_.push_back({&command});
    if (command.tag != Tag::action_ref) return;
    Visit& seen = actions_[command.target];
    if (seen.state == Visit::unseen) {
      enter(seen);
    } else if (seen.state == Visit::done) {
      waits_ += seen.waits ? 1 : 0;
    } else if (!std::exchange(command.recurs, true) && waits_ == seen.waits_before) {
      diagnostics_.report(code::kRunawayScript, command.label_span,
                          fmt::format("the action {} comes back to itself without ever waiting",
                                      in_quotes(command.label)),
                          "add a <wait> before this");
    }
  }

  Diagnostics& diagnostics_;
  std::unordered_map<const Element*, Visit> actions_;
  std::vector<Element*> in_order_;
  std::vector<Place> path_;
  std::size_t waits_ = 0;
};

}  // namespace

void link(Tree& tree, Diagnostics& diagnostics) {
  Linker linker(tree, diagnostics);
  if (!linker.resolve() || diagnostics.has_errors()) return;
  RecursionFinder(tree.root, diagnostics).mark();
  if (!diagnostics.has_errors()) linker.warn();
}

}  // namespace sortie::bulletml
