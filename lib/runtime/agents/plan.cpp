#include "runtime/agents/plan.hpp"

#include <bit>
#include <map>
#include <tuple>

namespace sortie::scene {
namespace {

ComponentSet possible_components(const Loadout& loadout, const State& state) {
  const auto is_there = [&](const Target& target) {
    return target.agent == kNone || state.find(target.agent) != kNone;
  };
  ComponentSet possible = 0;
  for (std::size_t i = 0; i < loadout.components.size(); ++i) {
    const Component& component = loadout.components[i];
    if (component.is_on && (!component.target || is_there(*component.target)) &&
        std::all_of(component.tests.begin(), component.tests.end(),
                    [&](const DistanceTest& test) { return is_there(test.to); })) {
      possible |= ComponentSet{1} << i;
    }
  }
  return possible;
}

class Planner {
 public:
  Planner(const Model& model, const State& state, Plan& plan)
      : model_(model), state_(state), plan_(plan) {}

  void add(const Run& run) {
    const Loadout& loadout = *run.loadout;
    plan_.runs.push_back(run);
    if (loadout.is_puppet) return;
    ComponentSet certain = 0;
    for (ComponentSet rest = run.possible; rest != 0; rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      const Component& component = loadout.components[index];
      if (component.tests.empty()) certain |= ComponentSet{1} << index;
      if (component.formation) add_followers(run, component, ComponentSet{1} << index);
    }
    if (certain != run.possible) plan_.tested.push_back(run);
    if (certain == 0 || (run.possible & loadout.scripts) != 0) plan_.movers.push_back(run);
    const ComponentSet steering = run.possible & (loadout.intents | loadout.forces);
    if (steering != 0 && (certain & (loadout.scripts | loadout.formations)) == 0) {
      if (is_lone(run, certain)) return add_loners(run);
      add_steered(run, steering);
    }
  }

  void finish() {
    for (const Run& run : plan_.runs) {
      if (!run.loadout->is_puppet) enlist(run, kNone);
      for (const std::uint32_t group : run.loadout->groups) enlist(run, group);
    }
    for (Survey& survey : plan_.surveys) {
      survey.askers_are_members = survey.askers == survey.members;
      if (survey.has_one_radius) survey.radii = std::vector<float>();
    }
    put_leaders_first();
  }

 private:
  void enlist(const Run& run, std::uint32_t group) {
    auto at = survey_of_.lower_bound({group, 0, 0});
    for (; at != survey_of_.end() && std::get<0>(at->first) == group; ++at) {
      std::vector<Row>& members = plan_.surveys[at->second].members;
      for (Row row = run.first; row < run.end; ++row) members.push_back(row);
    }
  }

  void add_followers(const Run& run, const Component& component, ComponentSet bit) {
    const AgentId first = model_.blocks[run.loadout->block].agents.first;
    const Row leader = state_.find(component.target->agent);
    for (Row row = run.first; row < run.end; ++row) {
      plan_.followers.push_back({row, leader,
                                 component.formation->offset_of(state_.agent[row] - first),
                                 component.formation.get(), bit});
    }
  }

  static bool is_lone(const Run& run, ComponentSet certain) {
    const Loadout& loadout = *run.loadout;
    if (certain != run.possible || !std::has_single_bit(certain)) return false;
    const Component& only = loadout.components[std::countr_zero(certain)];
    return only.steer_together != nullptr && only.weight == 1 && loadout.forces == 0 &&
           !loadout.delays_intent && !loadout.slides;
  }

  void add_loners(const Run& run) {
    const Component& only = run.loadout->components[std::countr_zero(run.possible)];
    const std::uint32_t watched = watch(*only.target);
    std::vector<Pack>& packs = plan_.packs;
    for (Row row = run.first; row < run.end; ++row) {
      if (packs.empty() || packs.back().steer != only.steer_together ||
          packs.back().loners.size() == Arrows::kMax) {
        packs.push_back({.steer = only.steer_together});
      }
      packs.back().loners.push_back({only.behaviour.get(), row, watched,
                                     state_.memory_at[row] + only.memory_at,
                                     run.loadout->traits.move_speed});
    }
  }

  void add_steered(const Run& run, ComponentSet steering) {
    const auto run_index = static_cast<std::uint32_t>(plan_.steered.size());
    const auto first_use = static_cast<std::uint32_t>(plan_.uses.size());
    if (plan_.squads.empty() ||
        run.end - plan_.steered[plan_.squads.back().first_run].first > Run::kLongest) {
      plan_.squads.push_back({.first_run = run_index, .first_use = first_use});
    }
    plan_.steered.push_back(run);
    for (; steering != 0; steering &= steering - 1) {
      const int index = std::countr_zero(steering);
      const Component& component = run.loadout->components[index];
      const bool is_intent = component.drive == Drive::intent;
      Use use{.behaviour = component.behaviour.get(),
              .loadout = run.loadout,
              .first = run.first,
              .end = run.end,
              .bit = ComponentSet{1} << index,
              .weight = component.weight,
              .watched = component.target ? watch(*component.target) : 0,
              .memory_at = component.has_memory ? component.memory_at : kNone,
              .is_intent = is_intent,
              .is_rationed = !is_intent && run.loadout->by_priority};
      if (component.has_neighbours) ask(use, std::span(plan_.uses).subspan(first_use));
      plan_.uses.push_back(use);
    }
    Squad& squad = plan_.squads.back();
    squad.end_run = run_index + 1;
    squad.end_use = static_cast<std::uint32_t>(plan_.uses.size());
    squad.has_forces = squad.has_forces || run.loadout->forces != 0;
  }

  std::uint32_t watch(const Target& target) {
    if (target.agent == kNone || plan_.watched.back().agent != target.agent) {
      plan_.watched.push_back(target);
    }
    return static_cast<std::uint32_t>(plan_.watched.size() - 1);
  }

  static const Component& component_of(const Use& use) {
    return use.loadout->components[std::countr_zero(use.bit)];
  }

  /// Components of one agent with the same group and radius share one answer.
  void ask(Use& use, std::span<const Use> earlier) {
    const Component& component = component_of(use);
    for (const Use& other : earlier) {
      if (other.survey != kNone && component_of(other).group == component.group &&
          component_of(other).radius == component.radius) {
        use.survey = other.survey;
        use.first_asker = other.first_asker;
        return;
      }
    }
    const Scales scales = Scales::for_radius(component.radius);
    // Wide radii all have one scale, but must not all search as far as the widest.
    const std::tuple key(component.group, scales.reach, scales.is_narrow() ? 0 : component.radius);
    const auto [entry, is_new] = survey_of_.try_emplace(key, plan_.surveys.size());
    if (is_new) {
      plan_.surveys.push_back({.scales = scales, .radius = component.radius});
    }
    Survey& survey = plan_.surveys[entry->second];
    survey.has_one_radius = survey.has_one_radius && survey.radius == component.radius;
    survey.radius = std::max(survey.radius, component.radius);
    use.survey = entry->second;
    use.first_asker = static_cast<std::uint32_t>(survey.askers.size());
    for (Row row = use.first; row < use.end; ++row) survey.askers.push_back(row);
    survey.radii.resize(survey.askers.size(), component.radius);
    survey.is_member.resize(survey.askers.size(), use.loadout->is_in(component.group) ? 1 : 0);
  }

  /// A depth-first walk towards the leaders, among which loading found no cycle.
  void put_leaders_first() {
    std::vector<Follower>& by_row = plan_.followers;
    if (by_row.empty()) return;
    std::stable_sort(by_row.begin(), by_row.end(),
                     [](const Follower& a, const Follower& b) { return a.row < b.row; });
    std::vector<std::uint32_t> next(state_.rows(), kNone);  // A row's next entry to place.
    for (auto i = static_cast<std::uint32_t>(by_row.size()); i-- > 0;) next[by_row[i].row] = i;
    const auto is_waiting = [&](Row row) {
      return next[row] < by_row.size() && by_row[next[row]].row == row;
    };
    std::vector<Follower> sorted;
    sorted.reserve(by_row.size());
    std::vector<Row> path;
    for (const Follower& start : by_row) {
      for (path = {start.row}; !path.empty();) {
        const Row row = path.back();
        if (!is_waiting(row)) {
          path.pop_back();
        } else if (const Row leader = by_row[next[row]].leader; is_waiting(leader)) {
          path.push_back(leader);
        } else {
          sorted.push_back(by_row[next[row]++]);
        }
      }
    }
    plan_.followers = std::move(sorted);
  }

  const Model& model_;
  const State& state_;
  Plan& plan_;
  std::map<std::tuple<std::uint32_t, float, float>, std::uint32_t> survey_of_;
};

}  // namespace

Plan::Plan(const Model& model, const State& state) {
  Planner planner(model, state, *this);
  for (Row first = 0, end = 0; first < state.rows(); first = end) {
    const Row last = std::min(state.rows(), first + Run::kLongest);
    while (end < last && state.loadout[end] == state.loadout[first]) ++end;
    const Loadout& loadout = model.loadouts[state.loadout[first]];
    planner.add({first, end, &loadout, possible_components(loadout, state)});
  }
  planner.finish();
}

}  // namespace sortie::scene
