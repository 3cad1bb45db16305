#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "formats/xml/xml.hpp"
#include "runtime/bulletml/expression.hpp"
#include "runtime/bulletml/program.hpp"

namespace sortie::bulletml {

enum class Tag : std::uint8_t {
  bulletml,
  action,
  bullet,
  fire,
  action_ref,
  bullet_ref,
  fire_ref,
  repeat,
  change_direction,
  change_speed,
  accel,
  vanish,
  wait,  // This and those after it hold an expression.
  direction,
  speed,
  horizontal,
  vertical,
  term,
  times,
  param,
};

/// A BulletML element that is where it may be.
struct Element {
  Tag tag = Tag::bulletml;
  Mode mode = Mode::absolute;
  std::uint8_t arity = 0;  ///< The highest `$n` in it or below it.
  bool recurs = false;     ///< A reference that closes a cycle of actions, so never comes back.
  std::string_view label;
  Span span;  ///< The element's name in its start tag.
  Span label_span;
  Expression value;
  const Element* target = nullptr;  ///< What a reference names.
  std::vector<Element> children;

  [[nodiscard]] const Element* find(Tag wanted) const {
    for (const Element& child : children) {
      if (child.tag == wanted) return &child;
    }
    return nullptr;
  }
  [[nodiscard]] bool is_top() const { return tag == Tag::action && label.starts_with("top"); }
  [[nodiscard]] bool is_reference() const {
    return tag == Tag::action_ref || tag == Tag::bullet_ref || tag == Tag::fire_ref;
  }
};

struct Tree {
  Element root;
  bool horizontal = false;
  std::vector<Term> terms;
  /// What may have been meant as a label on an element that was refused.
  std::vector<std::string_view> lost_labels;
  std::vector<const Element*> tops;  ///< In document order. Filled by `link`.
};

std::string_view name_of(Tag tag);

/// Appends the terms of an element's text, with `$rank` and all that is constant folded. A mistake
/// is reported, and gives a constant.
Expression parse_expression(const XmlElement& element, double rank, std::vector<Term>& terms,
                            Diagnostics& diagnostics);

/// Checks the elements, attributes and expressions, and keeps what is sound.
Tree read_tree(const XmlElement& root, double rank, Diagnostics& diagnostics);

/// Resolves references, finds the `top` actions and marks recursion. Warns about labels only if
/// `diagnostics` has no error.
void link(Tree& tree, Diagnostics& diagnostics);

}  // namespace sortie::bulletml
