#include <fmt/core.h>

#include <array>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/agents/motion.hpp"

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
      fail(sortie::code::kLimit, block.span,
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

void gather(std::span<const Use> uses, const Scratch& scratch, State& state, Row base, float dt,
            Wishes& wishes) {
  static constexpr Neighbours kAlone;
  Memory none;
  for (const Use& use : uses) {
    Row row = use.first;
    do {
      if ((state.active[row] & use.bit) == 0) continue;
      const Vec2 wish =
          use.behaviour->steer(
              {state.body[row], use.loadout->traits, state.drift[row], scratch.watched[use.watched],
               use.survey == kNone ? kAlone
                                   : scratch.answers[use.survey][use.first_asker + row - use.first],
               use.memory_at == kNone ? none : state.memory[state.memory_at[row] + use.memory_at],
               state.random[row], dt}) *
          use.weight;
      Vec2& sum = (use.is_intent ? wishes.intent : wishes.force)[row - base];
      sum += use.is_rationed ? affordable(wish, sum, use.loadout->traits.max_force) : wish;
    } while (++row < use.end);
  }
}

void apply_force(const Model& model, State& state, Row row, const Loadout& loadout, Vec2 force) {
  const Traits& traits = loadout.traits;
  const float strength = length(force);
  if (!std::isfinite(strength)) fail_runaway(model, state, row, "force");
  // Dividing by the greater leaves a factor of exactly 1 below the cap, with no branch to miss.
  const auto cap = [](float size, float max) { return max / std::max({size, max, 1e-30F}); };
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
  gather(std::span(plan.uses).subspan(squad.first_use, squad.end_use - squad.first_use), scratch,
         state, base, model.dt, wishes);
  const auto runs =
      std::span(plan.steered).subspan(squad.first_run, squad.end_run - squad.first_run);
  // Short loops let the processor overlap the square roots of several agents.
  for (const Run& run : squad.has_forces ? runs : runs.first(0)) {
    const Loadout& loadout = *run.loadout;
    for (Row row = run.first; row < run.end && loadout.forces != 0; ++row) {
      if ((state.active[row] & (loadout.intents | loadout.forces)) == 0) continue;
      apply_force(model, state, row, loadout, wishes.force[row - base]);
    }
  }
  for (const Run& run : runs) {
    const Loadout& loadout = *run.loadout;
    for (Row row = run.first; row < run.end; ++row) {
      const ComponentSet active = state.active[row];
      if ((active & (loadout.intents | loadout.forces)) == 0) continue;
      Vec2 velocity = loadout.forces != 0 ? state.drift[row] : Vec2{};
      if ((active & loadout.intents) != 0) {
        velocity += intended_velocity(model, state, row, loadout, wishes.intent[row - base]);
      }
      travel(model, state, row, loadout, velocity);
    }
  }
}

void steer_pack(const Model& model, const Pack& pack, const Scratch& scratch, State& state) {
  const std::span<const Loner> loners = pack.loners;
  std::array<Errand, Arrows::kMax> errands;
  Arrows arrows;
  for (std::size_t i = 0; i < loners.size(); ++i) {
    const Loner& loner = loners[i];
    errands[i] = {loner.behaviour, &state.memory[loner.memory], &state.random[loner.row]};
    arrows.set(i, scratch.watched[loner.watched].position - state.body[loner.row].position);
  }
  pack.steer(std::span(errands).first(loners.size()), arrows);
  for (std::size_t i = 0; i < loners.size(); ++i) {
    Body& body = state.body[loners[i].row];
    body.velocity = arrows[i] * loners[i].speed;
    body.position += body.velocity * model.dt;
    confine(model, state, loners[i].row);
  }
}

}  // namespace

// A behaviour sees others only through the surveys and the copied targets, so moving each agent in
// place still leaves every one of them looking at the same moment.
void steer_from_snapshot(const Model& model, const Plan& plan, State& state, Scratch& scratch,
                         const Effort& effort) {
  take_surveys(model, plan, state, scratch, effort);
  scratch.watched.clear();
  for (const Target& target : plan.watched) {
    scratch.watched.push_back(target.agent == kNone ? target.place
                                                    : state.body[state.find(target.agent)]);
  }
  const std::size_t squads = plan.squads.size();
  in_pieces(effort.workers, squads + plan.packs.size(), kAgentsInPiece / Run::kLongest,
            [&](std::size_t begin, std::size_t end) {
              for (std::size_t i = begin; i < end; ++i) {
                if (i < squads) {
                  steer_squad(model, plan, plan.squads[i], scratch, state);
                } else {
                  steer_pack(model, plan.packs[i - squads], scratch, state);
                }
              }
            });
}

}  // namespace sortie::scene
