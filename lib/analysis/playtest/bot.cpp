#include "analysis/playtest/bot.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/dodge/moves.hpp"
#include "analysis/playtest/skill.hpp"
#include "runtime/stage/step.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::playtest {
namespace {

// These are on the scale of `Outlook::risk`, where a hit is 1.
constexpr double kCostOfAMove = 0.004;
constexpr double kCostOfAFieldFromHome = 0.1;
constexpr double kCostOfAFieldFromShelter = 1.5;

/// Multiples of `min_ticks`, each about half as long again as the last, and then `max_ticks`.
std::vector<double> holds_from(std::int64_t min_ticks, std::int64_t max_ticks) {
  std::vector<double> holds;
  for (std::int64_t ticks = min_ticks; ticks < max_ticks;
       ticks += (ticks / min_ticks + 1) / 2 * min_ticks)
    holds.push_back(static_cast<double>(ticks));
  holds.push_back(static_cast<double>(max_ticks));
  return holds;
}

/// Replaces what `sight` holds.
void look_at(const stage::World& world, Sight& sight) {
  const stage::Model& model = world.model();
  const stage::State& state = world.state();
  world.swept_shapes(sight.dangers);

  const stage::Side& bullets = state.hostile;
  for (const stage::Volley& volley : bullets.flights.volleys) {
    const stage::Gun& gun = model.guns[volley.gun];
    if (gun.warn_ticks == 0 && !gun.varies(stage::Slot::warn_ticks)) continue;
    for (std::uint32_t row = volley.first_row; row < volley.first_row + volley.count; ++row) {
      if (!bullets.is_live(row) || !bullets.is_harmless(model, row)) continue;
      SweptShape& warning = sight.dangers.emplace_back(swept_circle(model, state, bullets, row));
      warning.beam = unit_at_degrees(bullets.heading(model, row)) * gun.length;
    }
  }

  sight.targets.clear();
  for (const stage::Gunner& enemy : std::span(state.gunners).subspan(1)) {
    if (model.field.area().contains(enemy.position)) sight.targets.push_back(enemy.position);
  }
}

}  // namespace

Limits limits_of(Skill skill, double tick_rate) {
  constexpr std::array<Limits, 3> kAtSixty{
      {{20, 10, 0.35, 30, 4}, {15, 6, 0.25, 30, 5}, {10, 3, 0.15, 30, 7}}};
  Limits limits = kAtSixty[static_cast<std::size_t>(skill)];
  for (std::int64_t* ticks : {&limits.reaction, &limits.input_gap, &limits.look_ahead}) {
    *ticks = std::llround(std::clamp(static_cast<double>(*ticks) * tick_rate / 60, 1.0, 600.0));
  }
  return limits;
}

ChoiceTimes::ChoiceTimes(std::uint64_t seed, std::int64_t input_gap)
    : delays_(Random::stream(seed, hash_text("hands"))), input_gap_(input_gap) {}

void ChoiceTimes::advance() {
  // A plan takes the shortest gap for granted, as people do, but a key is often held longer.
  tick_ += input_gap_ + delays_.next() % (input_gap_ + 1);
  ++count_;
}

Bot::Bot(const stage::Model& model, const Limits& limits)
    : field_(model.field),
      start_(model.player.start),
      shoots_(!model.player.holds_fire),
      limits_(limits),
      moves_(dodge::moves_of(model.player)),
      holds_(holds_from(limits.input_gap, limits.look_ahead)),
      next_choice_(model.seed, limits.input_gap),
      next_to_look_for_(next_choice_),
      sights_(limits.reaction / limits.input_gap + 1),
      outlook_(model, limits, hash_step(hash_text("bot"), model.seed)),
      walls_(model, limits, hash_step(hash_text("walls"), model.seed)),
      position_(start_) {
  // The first choices come before the bot has seen anything.
  while (next_to_look_for_.tick() < limits.reaction) next_to_look_for_.advance();
}

Vec2d Bot::move(const stage::World& world) {
  if (world.tick() + limits_.reaction == next_to_look_for_.tick()) {
    look_at(world, sights_[next_to_look_for_.count() % sights_.size()]);
    next_to_look_for_.advance();
  }
  if (world.tick() == next_choice_.tick()) {
    const Sight& sight = sights_[next_choice_.count() % sights_.size()];
    outlook_.update(sight.dangers, position_);
    const Vec2d liked = home(sight);
    const std::optional<Vec2d> shelter = walls_.shelter(sight.dangers, position_, liked);
    input_ = shelter ? best_input(*shelter, kCostOfAFieldFromShelter)
                     : best_input(liked, kCostOfAFieldFromHome);
    next_choice_.advance();
  }
  position_ = dodge::clamped(position_ + input_, field_);
  return position_;
}

/// Where it likes to be: at its start or, to shoot, in line with the nearest enemy.
Vec2d Bot::home(const Sight& sight) const {
  if (!shoots_ || sight.targets.empty()) return start_;

  // The start is nearest to the player's own edge of the field, and shots fly away from that.
  const Vec2d from_middle = start_ - (field_.min + field_.size / 2.0);
  const bool scrolls_sideways =
      std::abs(from_middle.x) * field_.size.y > std::abs(from_middle.y) * field_.size.x;
  double Vec2d::*const across = scrolls_sideways ? &Vec2d::y : &Vec2d::x;
  const Vec2d nearest = std::ranges::min(sight.targets, {}, [&](Vec2d target) {
    return std::abs(target.*across - position_.*across);
  });
  Vec2d place = start_;
  place.*across = nearest.*across;
  return place;
}

/// The first input of the cheapest plan. Ending a whole field from `goal` costs `cost_of_a_field`.
Vec2d Bot::best_input(Vec2d goal, double cost_of_a_field) const {
  const double cost_of_straying = cost_of_a_field / length(field_.size);
  Vec2d best;
  double min_cost = std::numeric_limits<double>::infinity();
  const auto weigh = [&](Vec2d input, double ticks, double cost) {
    const Plan plan{position_, dodge::clamped(position_ + input * ticks, field_), ticks};
    cost += cost_of_straying * length(plan.to - goal);
    if (cost < min_cost) cost += outlook_.risk(plan, min_cost - cost);
    if (cost >= min_cost) return;
    min_cost = cost;
    best = input;
  };
  weigh({}, 0, 0);
  for (const Vec2d input : std::span(moves_).subspan(1)) {
    for (const double ticks : holds_) weigh(input, ticks, input == input_ ? 0 : kCostOfAMove);
  }
  return best;
}

}  // namespace sortie::playtest
