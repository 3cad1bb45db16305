#include <fmt/core.h>

#include <array>

#include "sortie/core/diagnostics.hpp"
#include "sortie/core/text.hpp"
#include "sortie/scene/motion.hpp"

namespace sortie::scene {
namespace {

/// What the components of each row in a squad add up to.
struct Wishes {
  std::array<Vec2, Run::kLongest> intent;
  std::array<Vec2, Run::kLongest> force;
};

void take_surveys(const Model& model, const Plan& plan, State& state, Scratch& scratch,
                  const Effort& effort) {
  scratch.answers.resize(plan.surveys.size());
  for (std::size_t i = 0; i < plan.surveys.size(); ++i) {
    const Survey& survey = plan.surveys[i];
    const std::int64_t pairs = scratch.surveyor.prepare(survey, state, effort.workers);
    // With no radius every tick costs the same until an event, so the refusal need not wait.
    const std::int64_t until = state.next_event < model.changes.size()
                                   ? std::min(model.ticks, model.changes[state.next_event].tick)
                                   : model.ticks;
    const std::int64_t repeats =
        survey.radius == kUnlimited ? std::max<std::int64_t>(1, until - state.tick) : 1;
    if (pairs > (effort.max_work - state.pair_tests) / repeats) {
      const Block& block = model.block_of(state.agent[survey.askers[0]]);
      fail(sortie::rule::kLimit, block.span,
           fmt::format("the neighbours of {} take {} pair tests at tick {}, so the run would pass "
                       "the limit of {}",
                       in_quotes(block.id), with_commas(pairs), state.tick + 1,
                       with_commas(effort.max_work)),
           "give a smaller `radius`, `scatter` the agents, or raise --max-work");
    }
    state.pair_tests += pairs;
    scratch.answers[i].resize(survey.askers.size());
    scratch.surveyor.answer(survey, state, scratch.answers[i], effort.workers);
  }
}

/// As much of `force` as is left of `budget` after `spent`.
Vec2 affordable(Vec2 force, Vec2 spent, float budget) {
  const float left = std::max(0.0F, budget - length(spent));
  const float size = length(force);
  return size > left && std::isfinite(size) ? force * (left / size) : force;
}

void gather(const Use& use, const Scratch& scratch, State& state, Row base, float dt,
            Wishes& wishes) {
  static constexpr Body kNobody;
  static constexpr Neighbours kAlone;
  const Component& component = *use.component;
  const Loadout& loadout = *use.loadout;
  const Body& target = use.watched != kNone ? scratch.watched[use.watched]
                       : component.target   ? component.target->place
                                            : kNobody;
  const Neighbours* const answers =
      use.survey == kNone ? nullptr : &scratch.answers[use.survey][use.first_asker];
  const bool is_intent = (use.bit & loadout.intents) != 0;
  const bool is_rationed = loadout.by_priority && !is_intent;
  Vec2* const sums = is_intent ? wishes.intent.data() : wishes.force.data();
  Memory none;
  for (Row row = use.first; row < use.end; ++row) {
    if ((state.active[row] & use.bit) == 0) continue;
    const Vec2 wish = use.behaviour->steer(
        {state.body[row], loadout.traits, state.drift[row], target,
         answers == nullptr ? kAlone : answers[row - use.first],
         component.has_memory ? state.memory[state.memory_at[row] + component.memory_at] : none,
         state.random[row], dt});
    Vec2& sum = sums[row - base];
    sum += is_rationed ? affordable(wish * use.weight, sum, loadout.traits.max_force)
                       : wish * use.weight;
  }
}

void apply_force(const Model& model, State& state, Row row, const Loadout& loadout, Vec2 force) {
  const Traits& traits = loadout.traits;
  const float strength = length(force);
  if (!std::isfinite(strength)) fail_runaway(model, state, row, "force");
  // Dividing by the greater leaves a factor of exactly 1 below the cap, with no branch to miss.
  const auto cap = [](float size, float most) { return most / std::max({size, most, 1e-30F}); };
  Vec2 velocity =
      state.drift[row] + force * cap(strength, traits.max_force) / traits.mass * model.dt;
  velocity = velocity * std::max(0.0F, 1 - traits.friction * model.dt);
  const float speed = length(velocity);
  if (!std::isfinite(speed)) fail_runaway(model, state, row, "velocity");
  state.drift[row] = velocity * cap(speed, traits.max_speed);
  if (loadout.intents == 0 && speed > 0 && traits.max_speed > 0) {
    face(state.body[row], state.rotation[row], velocity, speed);
  }
}

Vec2 intended_velocity(const Model& model, State& state, Row row, const Loadout& loadout,
                       Vec2 sum) {
  const float squared = dot(sum, sum);
  if (!std::isfinite(squared)) fail_runaway(model, state, row, "intent");
  // Normalising a lone intent again would move its last bit away from the engine's.
  Vec2 direction = std::abs(squared - 1) < 1e-6F ? sum : normalized(sum);
  if (loadout.delays_intent) std::swap(direction, state.intent[row]);
  return direction * loadout.traits.move_speed;
}

void steer_squad(const Model& model, const Plan& plan, const Squad& squad, const Scratch& scratch,
                 State& state) {
  const Row base = plan.steered[squad.first_run].first;
  Wishes wishes;
  for (std::uint32_t i = squad.first_use; i < squad.end_use; ++i) {
    gather(plan.uses[i], scratch, state, base, model.dt, wishes);
  }
  for (std::uint32_t i = squad.first_run; i < squad.end_run; ++i) {
    const Run& run = plan.steered[i];
    const Loadout& loadout = *run.loadout;
    const ComponentSet steering = loadout.intents | loadout.forces;
    // Two short loops let the processor overlap the square roots of several agents.
    for (Row row = run.first; row < run.end && loadout.forces != 0; ++row) {
      if ((state.active[row] & steering) == 0) continue;
      apply_force(model, state, row, loadout, wishes.force[row - base]);
    }
    for (Row row = run.first; row < run.end; ++row) {
      if ((state.active[row] & steering) == 0) continue;
      Vec2 velocity = loadout.forces != 0 ? state.drift[row] : Vec2{};
      if ((state.active[row] & loadout.intents) != 0) {
        velocity += intended_velocity(model, state, row, loadout, wishes.intent[row - base]);
      }
      travel(model, state, row, loadout, velocity);
    }
  }
}

}  // namespace

// A behaviour sees others only through the surveys and the copied targets, so moving each agent in
// place still leaves every one of them looking at the same moment.
void steer_from_snapshot(const Model& model, const Plan& plan, State& state, Scratch& scratch,
                         const Effort& effort) {
  take_surveys(model, plan, state, scratch, effort);
  scratch.watched.clear();
  for (const Row row : plan.watched) scratch.watched.push_back(state.body[row]);
  in_pieces(effort.workers, plan.squads.size(), kAgentsInPiece / Run::kLongest,
            [&](std::size_t begin, std::size_t end) {
              for (std::size_t i = begin; i < end; ++i) {
                steer_squad(model, plan, plan.squads[i], scratch, state);
              }
            });
}

}  // namespace sortie::scene
