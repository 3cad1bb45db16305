#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "load/scene/loader.hpp"

namespace sortie::scene {

/// Which agents are live, and with which `AgentDef`, as loading walks through the events. Only
/// events change that, so every mistake in it can be found without playing.
class Timeline {
 public:
  /// Agents of one block that share an `AgentDef` and their values.
  struct Cohort {
    AgentRange agents;
    std::uint32_t def = 0;
    std::shared_ptr<const std::vector<Memory>> values;
  };

  /// `has_times` is off where the caller, and no event, decides who is there together.
  Timeline(Loader& loader, bool has_times) : loader_(loader), has_times_(has_times) {}

  /// Adds agents, or gives live ones a new `AgentDef`.
  void put(const Cohort& cohort);
  void remove(AgentRange agents);
  [[nodiscard]] std::vector<Cohort> live_among(AgentRange agents) const;
  [[nodiscard]] std::int64_t live() const { return live_; }

  /// Once all events of a tick are in: reports cycles of leaders and shared slots.
  void settle(std::int64_t tick);

 private:
  using Slot = std::tuple<AgentId, float, float, bool>;

  void split_at(AgentId agent);
  [[nodiscard]] std::vector<const Component*> formations_of(AgentId agent) const;
  void find_cycle_from(AgentId start, std::map<AgentId, bool>& is_on_path, std::int64_t tick);
  void claim_slots(const Cohort& cohort, std::int64_t tick);
  [[nodiscard]] std::optional<Slot> slot_of(AgentId agent) const;

  Loader& loader_;
  bool has_times_;
  bool has_cycle_ = false;
  std::int64_t live_ = 0;
  std::map<AgentId, Cohort> cohorts_;  ///< By first agent.
  std::vector<AgentRange> changed_;
  std::map<Slot, AgentId> holders_;  ///< The last to claim each; it may have moved on since.
};

}  // namespace sortie::scene
