#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "runtime/agents/model.hpp"

namespace sortie::scene {

class Loader;

/// An object's fields, with the defaults that its schema gives.
class NodeFields : public Fields {
 public:
  NodeFields(const Node& node, const Node& schema) : node_(node), known_(schema["properties"]) {}

  [[nodiscard]] const Node& given(std::string_view name) const { return node_[name]; }
  [[nodiscard]] bool knows(std::string_view name) const { return bool(known_[name]); }
  [[nodiscard]] const Node& operator[](std::string_view name) const {
    const Node& value = node_[name];
    return value ? value : known_[name]["default"];
  }
  /// The field's place, or the object's if it is left out.
  [[nodiscard]] Span where(std::string_view name) const {
    return (node_[name] ? node_[name] : node_).span();
  }

  [[nodiscard]] double number(std::string_view name) const final { return (*this)[name].number(); }
  [[nodiscard]] float real(std::string_view name) const { return static_cast<float>(number(name)); }
  [[nodiscard]] bool boolean(std::string_view name) const final { return (*this)[name].boolean(); }
  [[nodiscard]] std::string text(std::string_view name) const final {
    return std::string((*this)[name].text());
  }
  [[nodiscard]] Vec2 point(std::string_view name) const final {
    return narrow((*this)[name].point());
  }
  [[nodiscard]] std::vector<Vec2> points(std::string_view name) const final {
    std::vector<Vec2> all;
    for (const Node& item : (*this)[name].children()) all.push_back(narrow(item.point()));
    return all;
  }

 private:
  const Node& node_;
  const Node& known_;
};

/// A component whose shape is right, as its type's `load` sees it.
struct Reading {
  const NodeFields& fields;
  const Block& block;
  const Traits& traits;
  const Model& model;
  Files& files;
  std::string_view home;  ///< The file that its paths are relative to.
  Loader& loader;
  std::uint32_t first_member, last_member;  ///< Those of the block that it is read for.
  std::optional<double> first_distance;     ///< To its target at tick 0, where the file fixes that.
  bool may_warn;                            ///< No mistake nearby could be the cause.
  bool has_own_index;  ///< An event has set its `formation_index`, which then does not count up.

  /// Once for each place, however many events have the component read again.
  void report(const DiagnosticCode& code, std::string_view field, std::string message,
              std::string hint = {}) const;
};

struct ComponentType {
  std::string_view name;  ///< Also names its definition in the schema.
  Drive drive;
  /// Sets the component's `behaviour`, `script` or `formation`. Its common fields, its target and
  /// its neighbourhood have been read.
  std::function<void(const Reading&, Component&)> load;
};

/// The built-in types.
std::vector<ComponentType> component_types();

/// A behaviour made of a lambda and what it has captured.
template <class Steer>
std::shared_ptr<const Behaviour> steering_by(Steer steer) {
  struct Made final : Behaviour {
    explicit Made(Steer given) : function(std::move(given)) {}
    [[nodiscard]] Vec2 steer(const Situation& now) const override { return function(now); }
    Steer function;
  };
  return std::make_shared<Made>(std::move(steer));
}

}  // namespace sortie::scene
