#include <fmt/core.h>

#include <array>

#include "formats/godot/project_paths.hpp"
#include "formats/godot/text.hpp"
#include "formats/godot/tree.hpp"
#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/loader.hpp"

namespace sortie::scene {
namespace {

constexpr std::array<std::string_view, 4> kPlayerNames{"Player", "player", "Hero", "hero"};

/// Godot saves a PackedVector2Array as a flat list of numbers, and an endless number as `inf`.
Node as_json_holds_it(Files& files, const Node& saved) {
  if (saved.span().text() == "inf" || saved.span().text() == "inf_neg" ||
      saved.span().text() == "-inf") {
    return Node::make_number(saved.span().text() == "inf" ? 1e30 : -1e30, saved.span());
  }
  if (!saved.span().text().starts_with("PackedVector2Array") &&
      !saved.span().text().starts_with("PoolVector2Array")) {
    return saved;
  }
  std::vector<Node> points;
  for (std::span<const Node> rest = saved.children(); !rest.empty();) {
    const std::span<const Node> pair = rest.first(std::min<std::size_t>(2, rest.size()));
    points.push_back(Node::make_list(files, pair, pair[0].span()));
    rest = rest.subspan(pair.size());
  }
  return saved.with_children(files, points);
}

}  // namespace

Component Loader::read_component(const LoadoutSource& source, std::size_t index, const Block& block,
                                 AgentRange agents, const Traits& traits) {
  const Node& written = source.components[index];
  const ComponentType* const type = type_of(written);
  if (type == nullptr) return {.place = place_of(written.span()), .is_on = false};
  const std::int64_t errors_before = diagnostics.errors();
  const Node node = with_saved_properties(written, *type);
  const bool has_right_shape = is_sound(written) && diagnostics.errors() == errors_before &&
                               std::all_of(node.children().begin(), node.children().end(),
                                           [&](const Node& member) { return is_sound(member); });

  const NodeFields fields(node, definition(type->name), *this);
  Component component{.type = type->name,
                      .name = fields.text("name"),
                      .place = place_of(written.span()),
                      .drive = type->drive,
                      .is_on = fields.boolean("enabled"),
                      .has_when = bool(node["when"]),
                      .weight = fields.real("weight"),
                      .debug_draw = fields.boolean("debug_draw")};
  read_aim(fields, component);

  const auto block_index = static_cast<std::uint32_t>(&block - model->blocks.data());
  for (Condition& condition : read_conditions(node["when"], block_index)) {
    if (condition.type == Condition::Type::value) {
      component.value_tests.push_back({condition.value, condition.range});
    } else {
      component.conditions.push_back(std::move(condition));
    }
  }

  const ComponentDef def{fields, *model, block, traits, (source.own_indices >> index & 1) != 0};
  if (!has_right_shape || !attempt([&] { type->make(def, component); })) {
    component.is_on = false;
    return component;
  }
  const bool is_first = sources.size() < declared_.size();
  const bool may_warn = !doubts_names && !doubts_rate && is_sound(source.agent) &&
                        (is_first || !diagnostics.has_errors());
  ComponentCheck{*this,     fields, def,
                 component, agents, is_first ? first_distance(block, component) : std::nullopt,
                 may_warn}
      .run();
  return component;
}

void Loader::read_aim(const NodeFields& fields, Component& component) {
  const bool follows = component.drive == Drive::formation;
  const std::string_view key = follows ? "leader" : "target";
  if (fields.knows(key)) {
    component.needs_target = true;
    component.target_place = place_of(fields.where(key));
    if (fields.given(key)) {
      component.target =
          read_target(fields.given(key), follows ? code::kUnknownLeader : code::kUnknownTarget);
    }
    for (const std::string_view name : kPlayerNames) {
      if (follows || fields.given(key) || component.target) break;
      if (const AgentId player = roster.find(name); player != kNone) {
        named.insert(player);
        component.target = {.agent = player};
      }
    }
    if (!component.target) component.is_on = false;
  }
  if (fields.knows("group")) {
    component.has_neighbours = true;
    if (fields.given("group")) component.group = read_group(fields.given("group")).value_or(kNone);
    component.radius = static_cast<float>(fields["radius"].number(kUnlimited));
  }
}

std::optional<std::uint32_t> Loader::read_value_name(std::uint32_t block, std::string_view name,
                                                     Span where) {
  if (const auto found = value_indices_.find({block, name}); found != value_indices_.end())
    return found->second;
  const std::vector<std::string>& names = model->blocks[block].value_names;
  if (!hides(declared_[block], "values") && unknown_values_.emplace(block, name).second) {
    report(code::kUnknownValue, where, "the agent has no value " + in_quotes(name),
           names.empty() ? "give it a first value in `values`" : suggestion(name, names, "values"));
  }
  return {};
}

Node Loader::with_saved_properties(const Node& component, const ComponentType& type) {
  const Node& from = component["from"];
  if (!from || !is_sound(from)) return component;
  const auto [saved, is_new] = saved_properties_.try_emplace({from.span().source, from.text()});
  if (is_new) {
    attempt([&, entry = saved] {
      const std::size_t mark = from.text().find('#');
      const std::string path =
          path_in_project(std::string(home_of(from)), from.text().substr(0, mark), from.span());
      const Node found = godot_node_properties(files, files.read_text(path, from.span()),
                                               from.text().substr(mark + 1), from.span());
      std::vector<Node> members;
      for (const Node& each : found.children()) {
        members.push_back(as_json_holds_it(files, each).with_key(each.key(), each.key_span()));
      }
      entry->second = found.with_children(files, members);
    });
  }

  Node merged = component;
  const ObjectFields fields(component, definition(type.name));
  bool gives_a_field = false;
  for (Node property : saved->second.children()) {
    std::string_view key = property.key();
    // A script exports either a NodePath, or the node itself, which is saved as its path too.
    if (key == "leader_path" || key == "target_path" ||
        ((key == "leader" || key == "target") && property.is_string())) {
      // The last step of a NodePath is the node's name, which is taken as the agent's id.
      key = key.substr(0, key.find('_'));
      const std::string_view name = property.text().substr(property.text().find_last_of("/%") + 1);
      if (name.empty()) continue;
      const std::string lower = lower_case(name);
      const bool is_lower = roster.find(name) == kNone && roster.find(lower) != kNone;
      property = Node::make_string(is_lower ? keep_text(files, lower) : name, property.span());
    }
    if (!fields.knows(key) || key == "from") continue;
    gives_a_field = true;
    if (!fields.given(key)) {
      merged = merged.with_member(files, property.with_key(key, property.key_span()));
    }
  }
  // A component left at its defaults saves its script and nothing else.
  const bool is_untouched = saved->second["script"] && saved->second.children().size() == 1;
  if (saved->second && !gives_a_field && !is_untouched) {
    report(code::kEmptyFrom, from.span(),
           fmt::format("this node saves no field of {}", in_quotes(type.name)),
           "name the node that has the component's script");
  }
  if (checked_saves_.emplace(from.span().begin, &saved->second).second && is_sound(component) &&
      is_sound(saved->second) &&
      std::all_of(merged.children().begin(), merged.children().end(),
                  [&](const Node& member) { return is_sound(member); })) {
    // Without its `from`, it must have all that the component requires.
    std::vector<Node> whole(merged.children().begin(), merged.children().end());
    std::erase_if(whole, [](const Node& member) { return member.key() == "from"; });
    registry.component.check(merged.with_children(files, whole), diagnostics);
  }
  return merged;
}

std::optional<double> Loader::first_distance(const Block& block, const Component& component) const {
  const auto starts_as_written = [&](const Block& other) {
    const std::size_t index = &other - model->blocks.data();
    const auto components = declared_[index]["components"].children();
    return index < model->starting_blocks && !other.scatter &&
           std::none_of(components.begin(), components.end(), [&](const Node& each) {
             return each["file"] || (each["points"] && !other.is_placed);
           });
  };
  if (!component.is_on || !component.target || component.has_when || !starts_as_written(block)) {
    return {};
  }
  Vec2 there = component.target->place.position;
  if (component.target->agent != kNone) {
    const Block& other = model->block_of(component.target->agent);
    if (!starts_as_written(other)) return {};
    there = other.pose.position;
  }
  return length(widen(there) - widen(block.pose.position));
}

}  // namespace sortie::scene
