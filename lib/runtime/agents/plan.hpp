#pragma once

#include <cstdint>
#include <vector>

#include "runtime/agents/model.hpp"
#include "runtime/agents/survey.hpp"

namespace sortie::scene {

/// Rows that lie together and share a loadout.
struct Run {
  static constexpr Row kLongest =
      Arrows::kMax;  ///< So that a run's working figures fit on the stack.
  Row first = 0;
  Row end = 0;
  const Loadout* loadout = nullptr;
  ComponentSet possible = 0;  ///< On, with leader or target live: only their distance tests remain.
};

/// One intent or force, for one run. It repeats what a step needs of the component, which spares
/// agents that are listed one by one a trip to memory each.
struct Use {
  const Behaviour* behaviour = nullptr;
  const Loadout* loadout = nullptr;
  Row first = 0;
  Row end = 0;
  ComponentSet bit = 0;
  float weight = 0;
  std::uint32_t watched = 0;  ///< Its target's place in `Plan::watched`.
  std::uint32_t memory_at = kNone;
  std::uint32_t survey = kNone;
  std::uint32_t first_asker = 0;
  bool is_intent = false;
  bool is_rationed = false;  ///< A force under `"combine": "priority"`.
};

/// A row with nothing to blend, delay or slide along: its one possible component is an intent that
/// can be steered together with others.
struct Loner {
  const Behaviour* behaviour = nullptr;
  Row row = 0;
  std::uint32_t watched = 0;
  std::uint32_t memory = 0;  ///< In `State::memory`.
  float speed = 0;
};

/// Loners of one type, `Arrows::kMost` at most.
struct Pack {
  SteerTogether steer = nullptr;
  std::vector<Loner> loners;
};

/// Runs that are steered together, with at most `Run::kLongest` rows from first to last.
struct Squad {
  std::uint32_t first_run = 0, end_run = 0;
  std::uint32_t first_use = 0, end_use = 0;
  bool has_forces = false;
};

struct Follower {
  Row row = 0;
  Row leader = 0;
  Vec2 offset;
  const Formation* formation = nullptr;
  ComponentSet bit = 0;
};

/// The work of a step, laid out once for each change in who is live or in what they do.
struct Plan {
  Plan(const Model& model, const State& state);

  std::vector<Run> runs;
  std::vector<Run> tested;   ///< Those with a distance test.
  std::vector<Run> movers;   ///< Those that a script may move, or that may coast.
  std::vector<Run> steered;  ///< Those that intents or forces may move.
  std::vector<Use> uses;
  std::vector<Squad> squads;
  std::vector<Pack> packs;         ///< Their rows are not in `steered`.
  std::vector<Target> watched{1};  ///< Copied before anyone is steered. The first is nobody.
  std::vector<Survey> surveys;
  std::vector<Follower> followers;  ///< Leaders come before their followers.
};

struct Scratch {
  Surveyor surveyor;
  std::vector<std::vector<Neighbours>> answers;  ///< By survey and asker.
  std::vector<Body> watched;
};

}  // namespace sortie::scene
