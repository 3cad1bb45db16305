#include "load/scene/loader.hpp"

#include <fmt/core.h>

#include <array>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"

namespace sortie::scene {
namespace {

constexpr std::size_t kMaxComponents = 32;
constexpr double kFrictionBesideIntents = 8;
/// The default of `max_force`, over `max_speed`. A `seek` of weight 1 asks for at most 2.
constexpr double kForceOverSpeed = 3;

Traits read_traits(const Loader& loader, const ObjectFields& agent, bool has_intents) {
  const auto real = [](double number) { return static_cast<float>(number); };
  const double move_speed = loader.number_of(agent, "move_speed");
  const double max_speed = agent["max_speed"].number(move_speed);
  const bool is_damped = has_intents && !agent.given("friction");
  return {.radius = real(agent["radius"].number()),
          .move_speed = real(move_speed),
          .mass = real(agent["mass"].number()),
          .max_speed = real(max_speed),
          .max_force = real(agent["max_force"].number(kForceOverSpeed * max_speed)),
          .friction = real(is_damped ? kFrictionBesideIntents : agent["friction"].number())};
}

}  // namespace

Loader::Loader(Files& its_files, Diagnostics& its_diagnostics, Registry its_registry,
               double tick_rate, std::uint64_t seed)
    : files(its_files),
      diagnostics(its_diagnostics),
      registry(std::move(its_registry)),
      definitions_(registry.document["definitions"]) {
  model->tick_rate = tick_rate;
  model->dt = static_cast<float>(1 / tick_rate);
  model->seed = seed;
}

Block& Loader::declare(std::string_view id, Span where, const Node& agent, std::uint32_t count) {
  const AgentId first = model->agents();
  Block& block = model->blocks.emplace_back();
  block = {.id = std::string(id), .place = place_of(where), .agents = {first, first + count}};
  for (const Node& value : agent["values"].children()) {
    value_indices_.try_emplace({declared_.size(), value.key()}, block.values.size());
    block.value_names.emplace_back(value.key());
    block.values.push_back({.number = value.number()});
  }
  for (const Node& component : agent["components"].children()) {
    if (const Node& file = component["file"]; file.is_string()) {
      tracks[path_beside(home_of(file), file.text())].ids.emplace(component["id"].text());
    }
  }
  if (agent["seed"]) block.seed = agent["seed"].integer();
  if (agent["state"].is_string()) {
    block.state = states.number_of(*model, static_cast<std::uint32_t>(declared_.size()),
                                   agent["state"], StateNames::Use::start);
  }
  declare_groups(agent["groups"]);
  declared_.push_back(agent);
  return block;
}

double Loader::number_of(const ObjectFields& fields, std::string_view name) const {
  const double number = fields[name].number();
  if (pixels_per_unit == 1 || fields.given(name)) return number;
  const bool is_in_pixels = fields.schema_of(name)["x-unit"].text().starts_with("px");
  return is_in_pixels ? number / pixels_per_unit : number;
}

void Loader::declare_groups(const Node& groups) {
  if (!is_sound(groups)) may_lack_ids = true;
  for (const Node& group : groups.children()) groups_.try_emplace(group.text(), groups_.size());
}

void Loader::read_first_defs() {
  model->defs.reserve(declared_.size());
  for (std::uint32_t block = 0; block < declared_.size(); ++block) {
    const auto components = items_of(declared_[block]["components"]);
    const auto kept = components.first(std::min(components.size(), kMaxComponents));
    model->blocks[block].def = read_def(block, model->blocks[block].agents,
                                        {declared_[block], {kept.begin(), kept.end()}});
  }
}

/// How it meets walls and other agents, and how it gets up to speed.
void Loader::read_body(const ObjectFields& agent, AgentDef& def) {
  const bool has_body = def.traits.radius > 0;
  if (agent.given("slide")) def.slide_mode = static_cast<SlideMode>(agent.choice("slide"));
  def.is_solid = has_body && agent["solid"].boolean();
  if (const Node& given = agent["avoidance"]; has_body && (given.is_object() || given.boolean())) {
    const ObjectFields avoidance(given, definition("avoidance"));
    def.avoidance = {static_cast<float>(avoidance["time_horizon"].number()),
                     static_cast<std::uint32_t>(avoidance["max_neighbours"].integer())};
  }
  model->has_crowd |= def.is_in_crowd();
  def.acceleration = static_cast<float>(agent["acceleration"].number());
  def.smoothing = std::min(static_cast<float>(agent["smoothing"].number()) * model->dt, 1.0F);
  if (def.acceleration > 0 && def.smoothing > 0) {
    report(code::kKeyCombination, agent.where("smoothing"),
           "an agent cannot have both `acceleration` and `smoothing`");
  }
}

void Loader::add_component(Component component, AgentDef& def) {
  if (component.has_memory) component.memory_at = def.memories++;
  if (component.navigates) def.navigators |= ComponentSet{1} << def.components.size();
  model->has_navigation |= component.navigates;
  if (component.goal) {
    const Target& target = component.goal->target;
    component.goal->party =
        parties_
            .try_emplace({target.agent, target.place.position.x, target.place.position.y},
                         parties_.size())
            .first->second;
    model->parties = static_cast<std::uint32_t>(parties_.size());
    def.has_goal = true;
  }
  def.components.push_back(std::move(component));
}

std::uint32_t Loader::read_def(std::uint32_t block, AgentRange agents, DefSource source) {
  AgentDef def{.block = block, .is_hosted = !source.agent};
  for (std::size_t i = 0; i < source.components.size(); ++i) {
    const ComponentType* const type = type_of(source.components[i]);
    if (type == nullptr) continue;
    const std::array sets{&def.movers, &def.formations, &def.intents, &def.forces};
    *sets[static_cast<std::size_t>(type->drive)] |= ComponentSet{1} << i;
  }
  const ObjectFields agent(source.agent, definition("agent"));
  def.traits = read_traits(*this, agent, def.intents != 0);
  read_body(agent, def);
  def.transitions = read_transitions(agent["transitions"], block);
  model->has_transitions |= !def.transitions.empty();
  def.by_priority = agent.given("combine") && agent.choice("combine") == 1;
  def.delays_intent = agent["intent_delay"].number() == 1;
  def.memories = static_cast<std::uint32_t>(model->blocks[block].values.size());
  for (const Node& group : agent["groups"].children()) {
    blocks_in_group_[group_named(group.text())].insert(block);
    def.groups.push_back(group_named(group.text()));
  }
  std::sort(def.groups.begin(), def.groups.end());
  def.groups.erase(std::unique(def.groups.begin(), def.groups.end()), def.groups.end());
  for (std::size_t i = 0; i < source.components.size(); ++i) {
    add_component(read_component(source, i, model->blocks[block], agents, def.traits), def);
  }
  const auto goes_round_walls = [](const Component& component) {
    return component.navigates || (component.formation && component.formation->avoids_walls);
  };
  // Walls stop what finds its way round them, even if it has no radius.
  def.slides = (def.traits.radius > 0 || std::ranges::any_of(def.components, goes_round_walls)) &&
               agent["collide"].boolean() && !model->colliders->all().empty();
  if (std::ranges::any_of(def.components, &Component::stops_short)) {
    def.full_intent = kUnlimited;
    for (const Component& component : def.components) {
      if (component.drive == Drive::intent && component.weight != 0)
        def.full_intent = std::min(def.full_intent, std::abs(component.weight));
    }
  }
  model->defs.push_back(std::move(def));
  sources.push_back(std::move(source));
  return static_cast<std::uint32_t>(sources.size() - 1);
}

const ComponentType* Loader::type_of(const Node& component) const {
  const std::string_view name = component["type"].text();
  for (const ComponentType& type : registry.types) {
    if (same_word(name, type.name)) return &type;
  }
  return nullptr;
}

std::optional<Target> Loader::read_target(const Node& node, const DiagnosticCode& unknown) {
  if (!is_sound(node)) return {};
  if (const AgentId agent = roster.find(node.text()); agent != kNone) {
    named.insert(agent);
    return Target{.agent = agent};
  }
  if (const auto point = node.as_point(); point && &unknown != &code::kUnknownLeader) {
    return Target{.place = {.position = narrow(*point)}};
  }
  if (!may_lack_ids) {
    report(unknown, node.span(), "no agent has the id " + in_quotes(node.text()),
           roster.hint_for(node.text()));
  }
  return {};
}

std::uint32_t Loader::group_named(std::string_view name) const {
  const auto found = groups_.find(name);
  return found == groups_.end() ? kNone : found->second;
}

std::vector<AgentRange> Loader::ever_in(std::uint32_t group) const {
  std::vector<AgentRange> found;
  const auto blocks = blocks_in_group_.find(group);
  if (blocks == blocks_in_group_.end()) return found;
  for (const std::uint32_t block : blocks->second) found.push_back(model->blocks[block].agents);
  return found;
}

void Loader::check_field(const Node& component, const Node& field) {
  Diagnostics found;
  registry.component.check(component.with_children(files, std::array{component["type"], field}),
                           found);
  for (Diagnostic& each : found.sorted()) {
    if (each.code == &code::kMissingKey && !found.has_error_in(field.span())) continue;
    diagnostics.add(std::move(each));
    diagnostics.taint(field.span());
  }
}

std::optional<std::uint32_t> Loader::read_group(const Node& node) {
  if (!is_sound(node)) return {};
  if (const std::uint32_t group = group_named(node.text()); group != kNone) return group;
  if (may_lack_ids) return {};
  std::vector<std::string> names;
  for (auto at = groups_.begin(); at != groups_.end() && names.size() < 200; ++at) {
    names.emplace_back(at->first);
  }
  report(code::kUnknownGroup, node.span(), "no agent is in the group " + in_quotes(node.text()),
         names.empty() ? "no agent has `groups`" : suggestion(node.text(), names, "groups"));
  return {};
}

bool Loader::hides(const Node& object, std::string_view key) const {
  if (!diagnostics.has_errors()) return false;
  if (object[key]) return !is_sound(object[key]);
  const std::array keys{std::string(key)};
  return !object.is_object() ||
         std::any_of(object.children().begin(), object.children().end(), [&](const Node& member) {
           return diagnostics.has_error_in(member.key_span()) && nearest_word(member.key(), keys);
         });
}

std::optional<std::size_t> Loader::one_of(const Node& object,
                                          std::span<const std::string_view> keys,
                                          std::string_view what) {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (!object[keys[i]]) continue;
    if (found) {
      report(code::kKeyCombination, object[keys[i]].key_span(),
             fmt::format("{} cannot have both `{}` and `{}`", what, keys[*found], keys[i]));
      return {};
    }
    found = i;
  }
  if (!found && is_sound(object)) {
    std::vector<std::string> names;
    for (const std::string_view key : keys) names.push_back(fmt::format("`{}`", key));
    report(code::kKeyCombination, object.span(),
           fmt::format("{} needs {}", what, listed(names, "or")));
  }
  return found;
}

void Loader::report(const DiagnosticCode& code, Span where, std::string message, std::string hint) {
  if (reported_.emplace(&code, where.source, where.begin).second) {
    diagnostics.report(code, where, std::move(message), std::move(hint));
  }
}

bool Loader::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    const Diagnostic& found = error.diagnostic();
    if (thrown_.emplace(found.file, found.position.line, found.position.column).second) {
      diagnostics.add(found);
    }
  } catch (const InvalidInput&) {  // Its reasons have been reported.
  }
  return false;
}

std::string_view Loader::home_of(const Node& node) const {
  const Source* const source =
      (model->place.file != 0 ? span_at(model->place) : node.span()).source;
  return source == nullptr ? std::string_view() : std::string_view(source->name());
}

}  // namespace sortie::scene
