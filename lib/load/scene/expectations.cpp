#include <fmt/core.h>

#include <array>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/scene_parts.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::scene {
namespace {

/// In the order of `Expectation::Type`, and then of `EventExpectation::Type`.
constexpr std::array<std::string_view, 13> kCheckNames{
    "in_slot", "distance_to", "min_separation", "reaches",        "inside", "never_crosses_walls",
    "speed",   "steady",      "never_stuck",    "never_overlaps", "state",  "value",
    "emits"};

void read_range(Loader& loader, const Node& check, Expectation& expectation) {
  expectation.min = check["min"].number();
  expectation.max = check["max"].number(kUnlimited);
  if (!check["min"] && !check["max"]) {
    loader.report(code::kKeyCombination, check.span(),
                  fmt::format("`{}` needs `min` or `max`", check.key()));
  } else if (expectation.min > expectation.max) {
    loader.report(code::kMinAboveMax, check["min"].span(),
                  fmt::format("min {:g} is above max {:g}", expectation.min, expectation.max));
  }
}

void refuse_outer_target(Loader& loader, const Node& node) {
  loader.report(code::kKeyCombination, node["target"].key_span(),
                "this `target` goes only with \"never_stuck\": true");
}

void read_check(Loader& loader, const Node& node, const Node& check, Expectation& expectation) {
  if (node["target"] && (expectation.type != Expectation::Type::never_stuck || check["target"])) {
    refuse_outer_target(loader, node);
  } else if (const Node& target = node["target"] ? node["target"] : check["target"]) {
    expectation.target = loader.read_target(target, code::kUnknownTarget).value_or(Target{});
    expectation.has_target = true;
  }
  switch (expectation.type) {
    case Expectation::Type::steady:
    case Expectation::Type::never_overlaps:
      break;
    case Expectation::Type::state: {
      const std::vector<std::string>& names = loader.model->state_names;
      expectation.state =
          static_cast<std::uint32_t>(std::ranges::find(names, check.text()) - names.begin());
      if (expectation.state == names.size() && !loader.diagnostics.has_errors()) {
        loader.report(code::kUnknownState, check.span(),
                      "no agent has the state " + in_quotes(check.text()),
                      suggestion(check.text(), names, "states"));
      }
      break;
    }
    case Expectation::Type::in_slot:
      expectation.max = check.number();
      break;
    case Expectation::Type::min_separation:
      expectation.min = check.number();
      break;
    case Expectation::Type::reaches:
    case Expectation::Type::never_stuck:
      expectation.max = ObjectFields(check, loader.definition("reach_check"))["within"].number();
      break;
    case Expectation::Type::distance_to:
    case Expectation::Type::speed:
      read_range(loader, check, expectation);
      break;
    case Expectation::Type::inside:
      expectation.area = check.is_list() ? Area{{check.at(0).number(), check.at(1).number()},
                                                {check.at(2).number(), check.at(3).number()}}
                                         : Area{check["position"].point(), check["size"].point()};
      check_size(loader, expectation.area.size, (check.is_list() ? check : check["size"]).span());
      break;
    case Expectation::Type::never_crosses_walls:
      if (const auto all = loader.model->colliders->all();
          !loader.diagnostics.has_errors() && (all.empty() || !all[0].is_wall())) {
        loader.report(code::kEmptyExpectation, check.span(), "the scene has no walls to cross");
      }
      break;
  }
}

/// Checks of motion that could never fail for these agents.
void check_can_fail(Loader& loader, const Expectation& expectation, Span where) {
  const Model& model = *loader.model;
  bool has_radius = false;
  for (const AgentRange agents : expectation.agents) {
    const AgentDef& def = model.defs[model.block_of(agents.first).def];
    has_radius = has_radius || def.traits.radius > 0;
    if (expectation.type == Expectation::Type::never_stuck && def.is_recorded &&
        !expectation.has_target) {
      return loader.report(
          code::kEmptyExpectation, where,
          in_quotes(model.id_of(agents.first)) + " is recorded, so its goal is not known",
          "give the expectation a `target`");
    }
  }
  if (expectation.type == Expectation::Type::never_overlaps && !has_radius &&
      model.changes.empty()) {
    loader.report(code::kEmptyExpectation, where,
                  "none of these agents has a radius, so none can overlap",
                  model.recording ? R"(write "recording": {"file": ..., "radius": 8})" : "");
  }
}

void check_orbits(Loader& loader, const Expectation& expectation, Span where) {
  const Model& model = *loader.model;
  for (const AgentRange agents : expectation.agents) {
    const AgentDef& def = model.defs[model.block_of(agents.first).def];
    if (def.components.size() != 1 || !def.is_in(expectation.group)) continue;
    const Component& only = def.components[0];
    if (only.is_on && only.target && only.target->agent == expectation.target.agent &&
        only.target->place.position == expectation.target.place.position &&
        only.orbit.asked <= expectation.max && expectation.max < only.orbit.settled - 0.5) {
      loader.report(
          code::kFlankOrbit, where,
          fmt::format("{} will circle at about {:.1f} px, and not at {:g}",
                      in_quotes(model.id_of(agents.first)), only.orbit.settled, only.orbit.asked));
    }
  }
}

void check_ticks(Loader& loader, const Node& node, std::optional<std::int64_t> last_tick) {
  const std::int64_t from = node["from"].integer();
  if (const std::int64_t to = node["to"].integer(limits::kTicks); from > to) {
    loader.report(code::kMinAboveMax, node["from"].span(),
                  fmt::format("from {} is after to {}, so no tick is checked", from, to));
  } else if (last_tick && from > *last_tick) {
    loader.report(code::kEmptyExpectation, node["from"].span(),
                  fmt::format("no tick is checked: the scene ends at tick {}", *last_tick));
  } else if (const std::int64_t end = std::max(last_tick.value_or(to), loader.model->ticks);
             node["to"] && to > end && !loader.model->recording) {
    loader.report(code::kNoEffect, node["to"].span(),
                  fmt::format("the scene ends at tick {}, so the rest is not checked", end),
                  "raise `ticks`, or lower `to`");
  }
}

/// A label or an autoload has events but no rows, and is meant if no agent matches.
void read_subjects(Loader& loader, const Node& node, EventExpectation& expectation) {
  const Model& model = *loader.model;
  const std::string_view glob = node["agent"].text();
  const auto* spool = dynamic_cast<const Spool*>(model.recording.get());
  if (spool != nullptr && node["agent"] && !node["group"] && loader.roster.select(glob).empty()) {
    for (const std::string& id : spool->events.ids) {
      if (matches_glob(glob, id)) expectation.subjects.push_back({id});
    }
    if (!expectation.subjects.empty()) return;
    const std::vector<std::string> ids(spool->events.ids.begin(), spool->events.ids.end());
    if (nearest_word(glob, ids)) {
      return loader.report(code::kEmptyExpectation, node["agent"].span(),
                           "no id matches " + in_quotes(glob), suggestion(glob, ids, "ids"));
    }
  }
  const auto selection = read_selection(loader, node, "an expectation", code::kEmptyExpectation);
  if (!selection) return;
  expectation.group = selection->group;
  for (const AgentRange agents : selection->agents) {
    for (AgentId agent = agents.first; agent < agents.end; ++agent)
      expectation.subjects.push_back({model.id_of(agent), agent});
  }
}

void read_event_expectation(Loader& loader, const Node& node) {
  if (node["target"]) refuse_outer_target(loader, node);
  const Node& value = node["value"];
  EventExpectation expectation{
      .type = value ? EventExpectation::Type::value : EventExpectation::Type::emits,
      .place = place_of(node.span()),
      .from = node["from"].integer(),
      .to = node["to"].integer(limits::kTicks),
      .name = std::string((value ? value["name"] : node["emits"]).text()),
      .min = value["min"].number(value["equals"].number(-kUnlimited)),
      .max = value["max"].number(value["equals"].number(kUnlimited))};
  if (const Node& equals = value["equals"]; equals && !equals.is_number())
    expectation.text = equals.is_string() ? equals.text() : equals.boolean() ? "true" : "false";
  if (value && bool(value["equals"]) == (value["min"] || value["max"])) {
    loader.report(code::kKeyCombination, value.span(),
                  "`value` needs either `equals`, or else `min` or `max`");
  } else if (expectation.min > expectation.max) {
    loader.report(code::kMinAboveMax, value["min"].span(),
                  fmt::format("min {:g} is above max {:g}", expectation.min, expectation.max));
  }
  read_subjects(loader, node, expectation);
  if (!expectation.subjects.empty())
    loader.model->event_expectations.push_back(std::move(expectation));
}

}  // namespace

void read_expectations(Loader& loader, const Node& list, std::optional<std::int64_t> last_tick) {
  for (const Node& node : items_of(list)) {
    if (!loader.is_sound(node)) continue;
    const auto type = loader.one_of(node, kCheckNames, "an expectation");
    if (type) check_ticks(loader, node, last_tick);
    if (type > static_cast<std::size_t>(Expectation::Type::state)) {
      read_event_expectation(loader, node);
      continue;
    }
    auto selection = read_selection(loader, node, "an expectation", code::kEmptyExpectation);
    if (!type) continue;
    Expectation expectation{.type = static_cast<Expectation::Type>(*type),
                            .place = place_of(node.span()),
                            .from = node["from"].integer(),
                            .to = node["to"].integer(limits::kTicks)};
    const Node& check = node[kCheckNames[*type]];
    read_check(loader, node, check, expectation);
    if (!selection) continue;
    expectation.agents = std::move(selection->agents);
    expectation.group = selection->group;
    const bool is_of_pairs = expectation.type == Expectation::Type::min_separation ||
                             expectation.type == Expectation::Type::never_overlaps;
    if (is_of_pairs && !loader.may_lack_ids && expectation.agents.size() == 1 &&
        expectation.agents[0].end - expectation.agents[0].first == 1) {
      loader.report(code::kEmptyExpectation, selection->node.span(),
                    fmt::format("{} needs two agents or more, and this is one", check.key()));
    } else if (!loader.diagnostics.has_errors()) {
      check_can_fail(loader, expectation, check.key_span());
    }
    if (expectation.type == Expectation::Type::distance_to && !loader.diagnostics.has_errors()) {
      check_orbits(loader, expectation, check["max"].span());
    }
    loader.model->expectations.push_back(std::move(expectation));
  }
}

}  // namespace sortie::scene
