#include "load/bulletml/tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "formats/source/text.hpp"
#include "load/bulletml/codes.hpp"

namespace sortie::bulletml {
namespace {

using TagSet = std::uint32_t;

template <class... Tags>
constexpr TagSet tags(Tags... tag) {
  return ((TagSet{1} << static_cast<int>(tag)) | ...);
}

/// What an element may hold. Each set of `required` and `optional` stands for one child.
struct Shape {
  std::string_view name;
  std::array<TagSet, 2> required{};
  std::array<TagSet, 2> optional{};
  TagSet repeated = 0;

  [[nodiscard]] TagSet allowed() const {
    return required[0] | required[1] | optional[0] | optional[1] | repeated;
  }
  /// The set that may occur only once and holds `tag`, if there is one.
  [[nodiscard]] TagSet single(Tag tag) const {
    if ((repeated & tags(tag)) != 0) return 0;
    for (const TagSet set : {required[0], required[1], optional[0], optional[1]}) {
      if ((set & tags(tag)) != 0) return set;
    }
    return 0;
  }
};

constexpr TagSet kAnyAction = tags(Tag::action, Tag::action_ref);
constexpr std::array kAiming{tags(Tag::direction), tags(Tag::speed)};

/// In the order of `Tag`.
constexpr std::array<Shape, 20> kShapes{{
    {.name = "bulletml", .repeated = tags(Tag::action, Tag::bullet, Tag::fire)},
    {.name = "action",
     .repeated = kAnyAction | tags(Tag::fire, Tag::fire_ref, Tag::repeat, Tag::change_direction,
                                   Tag::change_speed, Tag::accel, Tag::vanish, Tag::wait)},
    {.name = "bullet", .optional = kAiming, .repeated = kAnyAction},
    {.name = "fire", .required = {tags(Tag::bullet, Tag::bullet_ref)}, .optional = kAiming},
    {.name = "actionRef", .repeated = tags(Tag::param)},
    {.name = "bulletRef", .repeated = tags(Tag::param)},
    {.name = "fireRef", .repeated = tags(Tag::param)},
    {.name = "repeat", .required = {tags(Tag::times), kAnyAction}, .repeated = kAnyAction},
    {.name = "changeDirection", .required = {tags(Tag::direction), tags(Tag::term)}},
    {.name = "changeSpeed", .required = {tags(Tag::speed), tags(Tag::term)}},
    {.name = "accel",
     .required = {tags(Tag::term)},
     .optional = {tags(Tag::horizontal), tags(Tag::vertical)}},
    {"vanish"},
    {"wait"},
    {"direction"},
    {"speed"},
    {"horizontal"},
    {"vertical"},
    {"term"},
    {"times"},
    {"param"},
}};

/// A namespace's prefix does not count: `b:fire` is `fire`.
std::optional<Tag> tag_named(std::string_view name) {
  name.remove_prefix(name.find(':') + 1);
  for (std::size_t i = 0; i < kShapes.size(); ++i) {
    if (kShapes[i].name == name) return static_cast<Tag>(i);
  }
  return std::nullopt;
}

std::vector<std::string> names_in(TagSet set) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < kShapes.size(); ++i) {
    if ((set >> i & 1) != 0) names.emplace_back(kShapes[i].name);
  }
  return names;
}

std::string one_of(TagSet set) {
  std::vector<std::string> names = names_in(set);
  for (std::string& name : names) name = fmt::format("<{}>", name);
  return listed(names, "or");
}

class TreeReader {
 public:
  TreeReader(Tree& tree, double rank, Diagnostics& diagnostics)
      : tree_(tree), rank_(rank), diagnostics_(diagnostics) {}

  Element read(const XmlElement& xml, Tag tag) {
    Element element{.tag = tag, .span = xml.name_span()};
    if (tag == Tag::direction) element.mode = Mode::aim;
    read_attributes(xml, element);
    const bool whole = read_children(xml, element);
    if (tag >= Tag::wait && whole) {
      element.value = parse_expression(xml, rank_, tree_.terms, diagnostics_);
      element.arity = element.value.arity;
    } else if (tag < Tag::vanish && !trimmed(xml.text).empty()) {
      diagnostics_.report(
          code::kUnknownElement, element.span,
          fmt::format("<{}> cannot hold the text {}", xml.name, in_quotes(trimmed(xml.text))),
          fmt::format("expected {}", one_of(shape_of(element).allowed())));
    } else if (whole) {
      require_children(element);
      if (tag == Tag::repeat) drop_skipped_actions(element);
    }
    return element;
  }

 private:
  static const Shape& shape_of(const Element& element) {
    return kShapes[static_cast<std::size_t>(element.tag)];
  }

  /// Other attributes are an editor's own, and games pass over them, unless they look like a slip.
  void read_attributes(const XmlElement& xml, Element& element) {
    bool misspelt = false;
    for (const XmlAttribute& attribute : xml.attributes) {
      if (attribute.name == "label") {
        element.label = attribute.value;
        element.label_span = attribute.value_span;
      } else if (attribute.name == "type") {
        read_type(attribute, element);
      } else if (const std::vector<std::string> known{"label", "type"};
                 const auto meant = nearest_word(attribute.name, known)) {
        diagnostics_.report(code::kBadAttribute, attribute.name_span,
                            fmt::format("there is no attribute {}", in_quotes(attribute.name)),
                            fmt::format("did you mean \"{}\"?", *meant));
        tree_.lost_labels.push_back(attribute.value);
        misspelt = true;
      }
    }
    if (element.is_reference() && element.label_span.source == nullptr && !misspelt) {
      diagnostics_.report(code::kMissingElement, element.span,
                          fmt::format("<{}> needs a label", xml.name));
    }
  }

  void read_type(const XmlAttribute& type, Element& element) {
    // In the order of `Mode`.
    std::vector<std::string> choices{"absolute", "relative", "sequence"};
    if (element.tag == Tag::direction) choices.emplace_back("aim");
    if (element.tag == Tag::bulletml) choices = {"none", "vertical", "horizontal"};
    const auto chosen = std::find(choices.begin(), choices.end(), type.value);
    if (element.tag != Tag::bulletml &&
        (element.tag < Tag::direction || element.tag > Tag::vertical)) {
      diagnostics_.report(code::kBadAttribute, type.name_span,
                          fmt::format("<{}> has no type", name_of(element.tag)));
    } else if (chosen == choices.end()) {
      diagnostics_.report(
          code::kBadAttribute, type.value_span,
          fmt::format("<{}> has no type {}", name_of(element.tag), in_quotes(type.value)),
          suggestion(type.value, choices, "types"));
    } else if (element.tag == Tag::bulletml) {
      tree_.horizontal = type.value == "horizontal";
    } else {
      element.mode = static_cast<Mode>(chosen - choices.begin());
    }
  }

  /// False if a child was refused: it may have been meant as one that now seems to be missing.
  bool read_children(const XmlElement& xml, Element& element) {
    const Shape& shape = shape_of(element);
    TagSet seen = 0;
    element.children.reserve(xml.child_count);
    for (const XmlElement& child : xml.children()) {
      const std::optional<Tag> tag = tag_named(child.name);
      if (!tag) {
        refuse(child, fmt::format("BulletML has no element {}", in_quotes(child.name)),
               shape.allowed() == 0
                   ? ""
                   : suggestion(child.name, names_in(shape.allowed()), "elements allowed here"));
      } else if ((shape.allowed() & tags(*tag)) == 0) {
        refuse(child, fmt::format("<{}> cannot hold <{}>", shape.name, child.name),
               shape.allowed() == 0 ? "" : fmt::format("expected {}", one_of(shape.allowed())));
      } else if ((seen & shape.single(*tag)) != 0) {
        refuse(child, fmt::format("<{}> holds only one {}", shape.name, one_of(shape.single(*tag))),
               "");
      } else {
        seen |= tags(*tag);
        element.children.push_back(read(child, *tag));
        element.arity = std::max(element.arity, element.children.back().arity);
      }
    }
    return element.children.size() == xml.child_count;
  }

  void require_children(const Element& element) {
    TagSet seen = 0;
    for (const Element& child : element.children) seen |= tags(child.tag);
    for (const TagSet set : shape_of(element).required) {
      if (set == 0 || (seen & set) != 0) continue;
      diagnostics_.report(code::kMissingElement, element.span,
                          fmt::format("<{}> needs {}", name_of(element.tag), one_of(set)));
    }
  }

  /// libbulletml repeats from the first <action>, or from the first <actionRef> if there is none.
  void drop_skipped_actions(Element& repeat) {
    const Element* first = repeat.find(Tag::action);
    if (first == nullptr) return;
    const std::uint32_t start = first->span.begin;
    std::erase_if(repeat.children, [&](const Element& child) {
      if (child.tag != Tag::action_ref || child.span.begin > start) return false;
      diagnostics_.report(
          code::kNoEffect, child.span,
          "libbulletml skips an <actionRef> before a repeat's <action>, and so does sortie",
          "put them together inside one <action>");
      return true;
    });
  }

  void refuse(const XmlElement& xml, std::string message, std::string hint) {
    diagnostics_.report(code::kUnknownElement, xml.name_span(), std::move(message),
                        std::move(hint));
    lose_labels(xml);
  }

  void lose_labels(const XmlElement& xml) {
    if (const XmlAttribute* label = xml.attribute("label")) {
      tree_.lost_labels.push_back(label->value);
    }
    for (const XmlElement& child : xml.children()) lose_labels(child);
  }

  Tree& tree_;
  double rank_;
  Diagnostics& diagnostics_;
};

}  // namespace

std::string_view name_of(Tag tag) { return kShapes[static_cast<std::size_t>(tag)].name; }

Tree read_tree(const XmlElement& root, double rank, Diagnostics& diagnostics) {
  Tree tree;
  if (tag_named(root.name) == Tag::bulletml) {
    tree.root = TreeReader(tree, rank, diagnostics).read(root, Tag::bulletml);
  } else {
    diagnostics.report(code::kUnknownElement, root.name_span(),
                       fmt::format("the root element is {}", in_quotes(root.name)),
                       "expected <bulletml>");
  }
  return tree;
}

}  // namespace sortie::bulletml
