#include <fmt/core.h>

#include <array>

#include "formats/godot/project_paths.hpp"
#include "formats/godot/text.hpp"
#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/loader.hpp"

namespace sortie::scene {
namespace {

constexpr std::array<std::string_view, 4> kPlayerNames{"Player", "player", "Hero", "hero"};
constexpr std::array<std::string_view, 2> kConditionSubjects{"value", "distance_to"};

DistanceTest read_limits(const Node& condition) {
  constexpr double kEndless = kUnlimited;
  const auto just_over = [&](std::string_view key, double fallback) {
    return condition[key] ? std::nextafter(condition[key].number(), kEndless) : fallback;
  };
  return {
      .at_least = std::max(condition["at_least"].number(-kEndless), just_over("above", -kEndless)),
      .below = std::min(condition["below"].number(kEndless), just_over("at_most", kEndless))};
}

}  // namespace

Component Loader::read_component(const Recipe& recipe, std::size_t index, const Block& block,
                                 AgentRange agents, const Traits& traits) {
  const Node& written = recipe.components[index];
  const ComponentType* const type = type_of(written);
  if (type == nullptr) return {.span = written.span(), .is_on = false};
  const std::int64_t errors_before = diagnostics.errors();
  const Node node = with_saved_properties(written, *type);
  const bool has_right_shape = is_sound(written) && diagnostics.errors() == errors_before &&
                               std::all_of(node.children().begin(), node.children().end(),
                                           [&](const Node& member) { return is_sound(member); });

  const NodeFields fields(node, definition(type->name));
  Component component{.type = type->name,
                      .name = node["name"].text(),
                      .span = written.span(),
                      .drive = type->drive,
                      .is_on = fields.boolean("enabled"),
                      .has_when = bool(node["when"]),
                      .weight = fields.real("weight"),
                      .debug_draw = fields.boolean("debug_draw")};
  read_aim(fields, component);
  const Node& when = node["when"];
  if (when.is_object()) read_condition(when, recipe.agent, component);
  if (when.is_list()) {
    for (const Node& condition : when.children())
      read_condition(condition, recipe.agent, component);
  }

  const bool is_first = recipes.size() < declared_.size();
  const Reading reading{
      .fields = fields,
      .block = block,
      .traits = traits,
      .model = *model,
      .files = files,
      .home = home_of(written),
      .loader = *this,
      .first_member = agents.first - block.agents.first,
      .last_member = agents.end - block.agents.first - 1,
      .first_distance = is_first ? first_distance(block, component) : std::nullopt,
      .may_warn = !doubts_names && !doubts_rate && is_sound(recipe.agent) &&
                  (is_first || !diagnostics.has_errors()),
      .has_own_index = (recipe.own_indices >> index & 1) != 0};
  if (!has_right_shape || !attempt([&] { type->load(reading, component); })) {
    component.is_on = false;
  }
  return component;
}

void Loader::read_aim(const NodeFields& fields, Component& component) {
  const bool follows = component.drive == Drive::formation;
  const std::string_view key = follows ? "leader" : "target";
  if (fields.knows(key)) {
    component.target_span = fields.where(key);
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

void Loader::read_condition(const Node& condition, const Node& agent, Component& component) {
  if (!is_sound(condition)) return;
  const std::optional<std::size_t> subject = one_of(condition, kConditionSubjects, "a condition");
  if (!subject) return;
  DistanceTest test = read_limits(condition);
  if (std::isinf(test.at_least) && std::isinf(test.below)) {
    return report(code::kKeyCombination, condition.span(),
                  "a condition needs `below`, `at_least`, `above` or `at_most`");
  }
  if (test.at_least >= test.below) {
    return report(code::kMinAboveMax, condition.span(),
                  fmt::format("the condition never holds: its range runs from {:g} to {:g}",
                              test.at_least, test.below));
  }
  if (const Node& target = condition["distance_to"]) {
    test.to = read_target(target, code::kUnknownTarget).value_or(Target{});
    return component.tests.push_back(test);
  }
  // Only events change a value, and each has the loadout read again.
  if (const Node& value = value_of(agent, condition["value"].text(), condition["value"].span())) {
    if (value.number() < test.at_least || value.number() >= test.below) component.is_on = false;
  }
}

const Node& Loader::value_of(const Node& agent, std::string_view name, Span where) {
  const Node& values = agent["values"];
  if (!values[name] && !hides(agent, "values") &&
      unknown_values_.emplace(agent.span().begin, name).second) {
    std::vector<std::string> names;
    for (const Node& value : values.children()) names.emplace_back(value.key());
    report(code::kUnknownValue, where, "the agent has no value " + in_quotes(name),
           names.empty() ? "give it a first value in `values`" : suggestion(name, names, "values"));
  }
  return values[name];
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
      entry->second = godot_node_properties(files, files.read_text(path, from.span()),
                                            from.text().substr(mark + 1), from.span());
    });
  }

  Node merged = component;
  const NodeFields fields(component, definition(type.name));
  bool gives_a_field = false;
  for (Node property : saved->second.children()) {
    std::string_view key = property.key();
    if (key == "leader_path" || key == "target_path") {
      // The last step of a NodePath is the node's name, which is taken as the agent's id.
      key.remove_suffix(std::string_view("_path").size());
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
  if (is_sound(component) && is_sound(saved->second) &&
      std::all_of(merged.children().begin(), merged.children().end(),
                  [&](const Node& member) { return is_sound(member); })) {
    registry.component.check(merged, diagnostics);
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
