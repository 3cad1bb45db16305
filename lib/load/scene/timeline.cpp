#include "load/scene/timeline.hpp"

#include <fmt/core.h>

#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"

namespace sortie::scene {
namespace {

std::string since(std::int64_t tick) { return tick > 0 ? fmt::format(" from tick {}", tick) : ""; }

}  // namespace

void Timeline::split_at(AgentId agent) {
  auto holder = cohorts_.lower_bound(agent);
  if (holder == cohorts_.begin() || (--holder)->second.agents.end <= agent) return;
  cohorts_[agent] = {{agent, holder->second.agents.end}, holder->second.def, holder->second.values};
  holder->second.agents.end = agent;
}

void Timeline::remove(AgentRange agents) {
  split_at(agents.first);
  split_at(agents.end);
  auto at = cohorts_.lower_bound(agents.first);
  for (; at != cohorts_.end() && at->first < agents.end; at = cohorts_.erase(at)) {
    live_ -= at->second.agents.end - at->first;
  }
}

void Timeline::put(const Cohort& cohort) {
  remove(cohort.agents);
  cohorts_[cohort.agents.first] = cohort;
  live_ += cohort.agents.end - cohort.agents.first;
  if (loader_.model->defs[cohort.def].formations != 0) changed_.push_back(cohort.agents);
}

std::vector<Timeline::Cohort> Timeline::live_among(AgentRange agents) const {
  std::vector<Cohort> found;
  auto at = cohorts_.upper_bound(agents.first);
  if (at != cohorts_.begin()) --at;
  for (; at != cohorts_.end() && at->first < agents.end; ++at) {
    const AgentRange common{std::max(at->first, agents.first),
                            std::min(at->second.agents.end, agents.end)};
    if (common.first < common.end) found.push_back({common, at->second.def, at->second.values});
  }
  return found;
}

std::vector<const Component*> Timeline::formations_of(AgentId agent) const {
  std::vector<const Component*> found;
  for (const Cohort& cohort : live_among({agent, agent + 1})) {
    for (const Component& component : loader_.model->defs[cohort.def].components) {
      if (component.formation && component.is_on_with(*cohort.values)) found.push_back(&component);
    }
  }
  return found;
}

void Timeline::find_cycle_from(AgentId start, std::map<AgentId, bool>& is_on_path,
                               std::int64_t tick) {
  struct Visit {
    AgentId agent;
    std::vector<const Component*> left;
    const Component* taken = nullptr;
  };
  if (!is_on_path.try_emplace(start, true).second) return;
  for (std::vector<Visit> path{{start, formations_of(start)}}; !path.empty();) {
    Visit& last = path.back();
    if (last.left.empty()) {
      is_on_path[last.agent] = false;
      path.pop_back();
      continue;
    }
    last.taken = last.left.back();
    last.left.pop_back();
    const AgentId leader = last.taken->target->agent;
    const auto [entry, is_new] = is_on_path.try_emplace(leader, true);
    if (is_new) {
      path.push_back({leader, formations_of(leader)});
    } else if (entry->second) {
      // The leader that was written last is the likeliest to have closed the ring.
      const auto first = std::find_if(path.begin(), path.end(),
                                      [&](const Visit& visit) { return visit.agent == leader; });
      Place where = last.taken->target_place;
      std::string ring;
      for (auto at = first; at != path.end(); ++at) {
        if (at->taken->target_place.begin > where.begin) where = at->taken->target_place;
        if (at - first < 6) ring += in_quotes(loader_.model->id_of(at->agent)) + " follows ";
        if (at - first == 6) ring += "... ";
      }
      loader_.report(code::kLeaderCycle, loader_.span_at(where),
                     fmt::format("a cycle of leaders{}: {}{}", since(tick), ring,
                                 in_quotes(loader_.model->id_of(leader))));
      has_cycle_ = true;
    }
  }
}

std::optional<Timeline::Slot> Timeline::slot_of(AgentId agent) const {
  const std::vector<const Component*> formations = formations_of(agent);
  if (formations.empty() || !formations[0]->conditions.empty()) return {};
  const Formation& formation = *formations[0]->formation;
  const Vec2 offset = formation.slot(
      {}, {1, 0}, formation.offset_of(agent - loader_.model->block_of(agent).agents.first));
  return Slot{formations[0]->target->agent, offset.x, offset.y, formation.uses_leader_rotation};
}

void Timeline::claim_slots(const Cohort& cohort, std::int64_t tick) {
  // Two counts that overlap do so from the start of one of them.
  constexpr AgentId kMaxOfACount = 1024;
  const AgentId end = std::min(cohort.agents.end, cohort.agents.first + kMaxOfACount);
  for (AgentId agent = cohort.agents.first; agent < end; ++agent) {
    const std::optional<Slot> slot = slot_of(agent);
    if (!slot) return;
    AgentId& holder = holders_.try_emplace(*slot, agent).first->second;
    if (holder != agent && slot_of(holder) == slot) {
      const Model& model = *loader_.model;
      loader_.report(code::kSharedSlot, loader_.span_at(formations_of(agent)[0]->place),
                     fmt::format("{} has the same slot as {}{}", in_quotes(model.id_of(agent)),
                                 in_quotes(model.id_of(holder)), since(tick)),
                     "give it another formation_index");
    }
    holder = agent;
  }
}

void Timeline::settle(std::int64_t tick) {
  std::vector<Cohort> cohorts;
  for (const AgentRange agents : changed_) {
    for (const Cohort& cohort : live_among(agents)) cohorts.push_back(cohort);
  }
  changed_.clear();
  if (has_cycle_) return;
  std::map<AgentId, bool> is_on_path;
  for (const Cohort& cohort : cohorts) {
    for (const Component* formation : formations_of(cohort.agents.first)) {
      find_cycle_from(formation->target->agent, is_on_path, tick);
    }
  }
  if (!has_times_ || loader_.diagnostics.has_errors()) return;
  for (const Cohort& cohort : cohorts) claim_slots(cohort, tick);
}

}  // namespace sortie::scene
