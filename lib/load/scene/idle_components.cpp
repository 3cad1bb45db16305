#include <fmt/core.h>

#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/loader.hpp"

namespace sortie::scene {
namespace {

constexpr std::int64_t kCrowd = 200;

/// What a block's components get to do, over all the definitions that it ever has.
struct Chances {
  ComponentSet aimed = 0;
  ComponentSet free = 0;  ///< Not overridden.
  const Component* overrider = nullptr;
};

std::vector<Chances> find_chances(const Model& model) {
  std::vector<bool> is_always_there(model.blocks.size());
  std::fill_n(is_always_there.begin(), model.starting_blocks, true);
  for (const Change& change : model.changes) {
    if (change.type == Change::Type::remove) is_always_there[change.block] = false;
  }
  const auto always_drives = [&](const Component& component) {
    if (!component.is_on || component.has_when) return false;
    return component.mover ||
           (component.formation &&
            is_always_there[&model.block_of(component.target->agent) - model.blocks.data()]);
  };

  std::vector<Chances> all(model.blocks.size());
  for (const AgentDef& def : model.defs) {
    Chances& chances = all[def.block];
    ComponentSet free = ~ComponentSet{0};
    for (std::size_t i = def.components.size(); i-- > 0;) {
      const Component& component = def.components[i];
      const ComponentSet bit = ComponentSet{1} << i;
      if (component.target || !component.needs_target) chances.aimed |= bit;
      if (always_drives(component)) {
        free = (bit | (bit - 1)) & (def.movers | def.formations);
        chances.overrider = &component;
      }
    }
    chances.free |= free;
  }
  return all;
}

void check_crowds(Loader& loader) {
  const Model& model = *loader.model;
  std::map<std::uint32_t, std::int64_t> members, askers;
  const auto asks_all = [](const Component& component) {
    return component.has_neighbours && component.radius == kUnlimited;
  };
  for (const Block& block : model.blocks) {
    const AgentDef& def = model.defs[block.def];
    if (!def.is_hosted) members[kNone] += block.size();
    for (const std::uint32_t group : def.groups) members[group] += block.size();
    for (const Component& component : def.components) {
      if (asks_all(component)) askers[component.group] += block.size();
    }
  }
  for (const Block& block : model.blocks) {
    for (const Component& component : model.defs[block.def].components) {
      const std::int64_t crowd = members[component.group];
      if (!asks_all(component) || crowd * askers[component.group] < kCrowd * kCrowd) continue;
      loader.report(code::kUnlimitedRadius, loader.span_at(component.place),
                    fmt::format("{} with no radius looks at all of {} on every tick",
                                component.type, counted(crowd, "agent")),
                    "give it a `radius`");
    }
  }
}

/// Values that nothing reads. A block that events change is left alone: they may come into use.
void check_idle_fields(Loader& loader, const Block& block) {
  const AgentDef& def = loader.model->defs[block.def];
  const DefSource& source = loader.sources[block.def];
  const auto warn = [&](const ObjectFields& fields, std::string_view field, std::string hint) {
    if (!fields.is_set(field)) return;
    loader.report(code::kNoEffect, fields.where(field), fmt::format("{} has no effect here", field),
                  std::move(hint));
  };
  const ObjectFields agent(source.agent, loader.definition("agent"));
  bool uses_move_speed =
      def.intents != 0 || def.avoidance || (def.forces != 0 && !agent.given("max_speed"));
  for (std::size_t i = 0; i < def.components.size(); ++i) {
    const Component& component = def.components[i];
    const ObjectFields fields(source.components[i], loader.definition(component.type));
    uses_move_speed |= component.type == "path" && !fields.given("speed");
    if (component.mover || component.formation)
      warn(fields, "weight", "only intents and forces are weighed");
    if (fields.given("from")) continue;  // What a field needs may be saved there.
    for (Diagnostic& idle : fields.idle_fields()) loader.diagnostics.add(std::move(idle));
  }
  if (!uses_move_speed) {
    warn(agent, "move_speed",
         def.forces != 0 ? "max_speed takes its place" : "it is for intents, forces and paths");
  }
  for (const char* field : {"intent_delay", "acceleration", "smoothing"}) {
    if (def.intents == 0) warn(agent, field, "the agent has no intent");
  }
  const auto is_placed = [](const Component& each) {
    return !each.has_when && (each.mover || (each.formation && !each.formation->avoids_walls));
  };
  for (const char* field : {"avoidance", "solid", "slide"}) {
    if (def.traits.radius == 0) warn(agent, field, "the agent has no radius");
  }
  if (std::ranges::any_of(def.components, is_placed)) {
    warn(agent, "avoidance",
         "a script, or a formation without avoid_walls, sets its position outright");
  }
  for (const char* field : {"mass", "max_speed", "max_force", "friction", "combine"}) {
    if (def.forces == 0) warn(agent, field, "it is for forces, and the agent has none");
  }
}

}  // namespace

void check_defs(Loader& loader) {
  if (loader.diagnostics.has_errors()) return;
  const Model& model = *loader.model;
  const std::vector<Chances> all = find_chances(model);
  std::vector<int> defs(model.blocks.size());
  for (const AgentDef& def : model.defs) ++defs[def.block];
  for (std::size_t index = 0; index < model.blocks.size(); ++index) {
    const Block& block = model.blocks[index];
    if (defs[index] == 1) check_idle_fields(loader, block);
    const std::vector<Component>& components = model.defs[block.def].components;
    for (std::size_t i = 0; i < components.size(); ++i) {
      const Component& component = components[i];
      if ((all[index].aimed >> i & 1) == 0) {
        const bool follows = component.drive == Drive::formation;
        loader.report(follows ? code::kNoLeader : code::kNoTarget, loader.span_at(component.place),
                      fmt::format("the {} of {} has no {}, so it is idle", component.type,
                                  in_quotes(block.id), follows ? "leader" : "target"));
      } else if ((all[index].free >> i & 1) == 0) {
        loader.report(code::kOverridden, loader.span_at(component.place),
                      fmt::format("the {} of {} never acts: its {} always overrides it",
                                  component.type, in_quotes(block.id), all[index].overrider->type));
      }
    }
  }
  if (model.starting_blocks > 0) check_crowds(loader);
  loader.states.check(loader);
}

}  // namespace sortie::scene
