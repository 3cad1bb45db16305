#include <array>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/component_lints.hpp"
#include "load/scene/loader.hpp"
#include "load/scene/node_fields.hpp"

namespace sortie::scene {
namespace {

constexpr std::array<std::string_view, 4> kPlayerNames{"Player", "player", "Hero", "hero"};

}  // namespace

double NodeFields::number(std::string_view name) const { return loader_.number_of(*this, name); }

std::vector<Vec2> NodeFields::points(std::string_view name) const {
  std::vector<Vec2> all;
  for (const Node& item : (*this)[name].children()) all.push_back(narrow(item.point()));
  return all;
}

std::shared_ptr<const Polyline> NodeFields::polyline(std::string_view name) const {
  const std::span<const Node> items = (*this)[name].children();
  std::shared_ptr<const Polyline>& shared = loader_.polylines[items.data()];
  if (shared) return shared;
  std::vector<Vec2d> all;
  for (const Node& item : items) all.push_back(item.point());
  return shared = std::make_shared<Polyline>(std::move(all));
}

Track NodeFields::track() const {
  const Node& file = given("file");
  const std::string path = path_beside(loader_.home_of(file), file.text());
  Loader::TrackSource& source = loader_.tracks[path];
  // Every id that the agents name is there already; only an event or a `from` can bring another.
  if (source.ids.insert(text("id")).second || source.file == nullptr) {
    source.file = nullptr;
    source.file = &TrackFile::read(loader_.files, path, source.ids, file.span());
  }
  return source.file->track(text("id"), file.span());
}

Component Loader::read_component(const DefSource& source, std::size_t index, const Block& block,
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
  const bool may_warn = !may_lack_ids && !has_bad_tick_rate && is_sound(source.agent) &&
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
