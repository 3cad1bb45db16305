#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "formats/json/json.hpp"
#include "formats/schema/lookup/references.hpp"
#include "formats/schema/schema.hpp"
#include "formats/schema/shorthand.hpp"
#include "formats/source/text.hpp"

namespace sortie::schema {
namespace {

class Bundler {
 public:
  explicit Bundler(std::string_view name) : root_(references_.built_in(name)) {}

  std::string text() {
    Node root = localised(root_);
    Node definitions =
        root["definitions"] ? root["definitions"] : Node::make_object(files_, {}, {});
    // Localising one part may borrow more.
    for (std::size_t next = 0; next < borrowed_.size(); ++next) {
      const Borrowed part = borrowed_[next];
      definitions = definitions.with_member(files_, localised(*part.schema).with_key(part.name));
    }
    return indented(root.with_member(files_, definitions.with_key("definitions")), 0) + "\n";
  }

 private:
  struct Borrowed {
    const Node* schema;
    std::string_view name;
  };

  std::string local_reference(const Node& schema) {
    const Node& target = references_.follow(schema);
    const std::string_view written = schema["$ref"].text();
    const std::string pointer(written.substr(std::min(written.size(), written.find('#'))));
    if (target.span().source == root_.span().source) return pointer.empty() ? "#" : pointer;
    auto known = std::find_if(borrowed_.begin(), borrowed_.end(),
                              [&](const Borrowed& part) { return part.schema == &target; });
    if (known == borrowed_.end()) {
      std::string name(split(target.span().source->name(), '.').front());
      for (const std::string_view step : split(pointer, '/')) {
        if (!step.empty() && step != "#" && step != "definitions") name += fmt::format(".{}", step);
      }
      if (pointer.empty()) name += ".file";  // The bare name may be one of this schema's own.
      known = borrowed_.insert(known, {&target, keep_text(files_, name)});
    }
    return fmt::format("#/definitions/{}", known->name);
  }

  Node localised(const Node& node) {
    std::vector<Node> children;
    for (const Node& child : node.children()) {
      if (child.key() == "$schema" && child.is_string() && &node != &root_) continue;
      if (child.key() == "x-needs") continue;
      if (child.key() == "$ref" && child.is_string()) {
        children.push_back(
            Node::make_string(keep_text(files_, local_reference(node)), {}).with_key("$ref"));
      } else {
        children.push_back(localised(child));
      }
    }
    return children.empty() ? node : node.with_children(files_, children);
  }

  static std::string indented(const Node& node, std::size_t depth) {
    std::string line = json_text(node);
    if (node.children().empty() || line.size() + 2 * depth <= 90) return line;
    std::string text = node.is_list() ? "[" : "{";
    for (const Node& child : node.children()) {
      text += fmt::format("{}\n{:{}}{}{}", text.size() > 1 ? "," : "", "", 2 * depth + 2,
                          node.is_list() ? "" : json_string(child.key()) + ": ",
                          indented(child, depth + 1));
    }
    return text + "\n" + std::string(2 * depth, ' ') + (node.is_list() ? "]" : "}");
  }

  StringWriter nowhere_;
  Files files_{nowhere_};
  References references_{nullptr};
  const Node& root_;
  std::vector<Borrowed> borrowed_;
};

}  // namespace

std::string bundled_text(std::string_view name) { return Bundler(name).text(); }

}  // namespace sortie::schema
