// A `when`, of a component or of a transition.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "load/scene/codes.hpp"
#include "load/scene/loader.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::scene {
namespace {

constexpr std::array<std::string_view, 6> kConditionSubjects{"value", "distance_to", "state",
                                                             "sees",  "after",       "not"};

Interval read_limits(const Node& condition) {
  constexpr double kEndless = kUnlimited;
  const auto just_over = [&](std::string_view key, double fallback) {
    return condition[key] ? std::nextafter(condition[key].number(), kEndless) : fallback;
  };
  return {
      .at_least = std::max(condition["at_least"].number(-kEndless), just_over("above", -kEndless)),
      .below = std::min(condition["below"].number(kEndless), just_over("at_most", kEndless))};
}

/// Reports a field that belongs to another kind of condition.
bool has_only_its_own_fields(Loader& loader, const Node& node, Condition::Type type) {
  const bool has_limits = type == Condition::Type::value || type == Condition::Type::distance_to;
  for (const std::string_view key : {"below", "at_least", "above", "at_most", "range", "angle"}) {
    if (!node[key] ||
        (key == "range" || key == "angle" ? type == Condition::Type::sees : has_limits))
      continue;
    loader.report(code::kKeyCombination, node[key].key_span(),
                  fmt::format("`{}` does not go with `{}`", key,
                              kConditionSubjects[static_cast<std::size_t>(type)]));
    return false;
  }
  return true;
}

bool check_limits(Loader& loader, const Node& node, Interval limits) {
  if (std::isinf(limits.at_least) && std::isinf(limits.below)) {
    loader.report(code::kKeyCombination, node.span(),
                  "a condition needs `below`, `at_least`, `above` or `at_most`");
  } else if (limits.at_least >= limits.below) {
    loader.report(code::kMinAboveMax, node.span(),
                  fmt::format("the condition never holds: its range runs from {:g} to {:g}",
                              limits.at_least, limits.below));
  } else {
    return true;
  }
  return false;
}

std::optional<Condition> read_condition(Loader& loader, const Node& node, std::uint32_t block) {
  if (!loader.is_sound(node)) return {};
  const std::optional<std::size_t> subject = loader.one_of(node, kConditionSubjects, "a condition");
  if (!subject) return {};
  Condition condition{.type = static_cast<Condition::Type>(*subject), .range = read_limits(node)};
  if (!has_only_its_own_fields(loader, node, condition.type)) return {};
  const Node& given = node[kConditionSubjects[*subject]];
  switch (condition.type) {
    case Condition::Type::value: {
      if (!check_limits(loader, node, condition.range)) return {};
      const std::optional<std::uint32_t> value =
          loader.read_value_name(block, given.text(), given.span());
      if (!value) return {};
      condition.value = *value;
      break;
    }
    case Condition::Type::distance_to:
      if (!check_limits(loader, node, condition.range)) return {};
      condition.target = loader.read_target(given, code::kUnknownTarget).value_or(Target{});
      break;
    case Condition::Type::state:
      condition.states =
          loader.states.numbers_of(*loader.model, block, given, StateNames::Use::test);
      break;
    case Condition::Type::sees:
      condition.target = loader.read_target(given, code::kUnknownTarget).value_or(Target{});
      condition.range.below = std::nextafter(node["range"].number(kUnlimited), double{kUnlimited});
      condition.min_cosine = unit_at_degrees(node["angle"].number(360) / 2).x;
      break;
    case Condition::Type::after:
      condition.range.at_least = given.number() * (1 - 1e-12);
      break;
    case Condition::Type::negation:
      condition.negated = loader.read_conditions(given, block);
      break;
  }
  return condition;
}

}  // namespace

std::vector<Condition> Loader::read_conditions(const Node& when, std::uint32_t block) {
  std::vector<Condition> conditions;
  for (const Node& node : when.is_object() ? std::span(&when, 1) : when.children()) {
    if (std::optional<Condition> condition = read_condition(*this, node, block))
      conditions.push_back(std::move(*condition));
  }
  return conditions;
}

std::vector<Transition> Loader::read_transitions(const Node& list, std::uint32_t block) {
  std::vector<Transition> transitions;
  for (const Node& node : list.children()) {
    if (!is_sound(node)) continue;
    transitions.push_back({states.numbers_of(*model, block, node["from"], StateNames::Use::from),
                           states.number_of(*model, block, node["to"], StateNames::Use::to),
                           read_conditions(node["when"], block)});
  }
  return transitions;
}

}  // namespace sortie::scene
