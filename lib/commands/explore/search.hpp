#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>

#include "commands/explore/survey.hpp"
#include "runtime/support/progress.hpp"
#include "sortie/core/random.hpp"

namespace sortie::explore {

/// A fault, with the attempt that shows it soonest.
struct FoundFault {
  GameFault fault;
  const Attempt* attempt = nullptr;
};

/// Keeps each input that reaches something new, and plays on from the rarest, as Go-Explore does.
/// Attempts are chosen in rounds and counted in order, so the thread count changes nothing.
class Search {
 public:
  /// `reach` is as for `play_attempt`. `effort` is in ticks.
  Search(Arcade& arcade, const Controls& controls, std::string reach, std::uint64_t seed,
         std::int64_t effort, Progress& progress);

  /// Plays the cases that a suite has already. What they reach is not new.
  void replay(std::vector<Attempt> cases);
  /// Plays from the main scene, and from each of `others` that runs, until the effort is spent.
  void run(const std::string& main_scene, std::span<const std::string> others);

  [[nodiscard]] const std::deque<Attempt>& attempts() const { return attempts_; }
  [[nodiscard]] const std::set<Feature>& guarded() const { return guarded_; }
  [[nodiscard]] const std::vector<FoundFault>& faults() const { return faults_; }

  /// The attempt and the tick that reach a feature soonest.
  [[nodiscard]] std::optional<std::pair<const Attempt*, std::int64_t>> way_to(
      const Feature& feature) const;

 private:
  /// The best way to one feature.
  struct Foothold {
    const Attempt* attempt = nullptr;
    std::int64_t tick = 0;
    std::int64_t progress = 0;  ///< Things gone and scenes met on the way.
    double share = 1;           ///< Lines that are reached together share one weight.
    std::int64_t visits = 0;
    std::int64_t starts = 0;
  };

  void play_round(std::vector<Attempt> round);
  void take_in(const Attempt& attempt);
  void note_fault(const GameFault& fault, const Attempt& attempt);
  Attempt fresh_attempt(const std::string& scene, std::int64_t ticks);
  Attempt next_attempt();
  [[nodiscard]] bool is_over() const;

  Arcade& arcade_;
  const Controls& controls_;
  std::string reach_;
  Random random_;
  std::int64_t effort_;
  Progress& progress_;
  std::int64_t spent_ = 0;
  std::string main_scene_;
  std::set<std::string> levels_;  ///< The scenes that the search plays on in.
  std::deque<Attempt> attempts_;
  std::map<Feature, Foothold> footholds_;
  std::set<Feature> guarded_;
  std::vector<FoundFault> faults_;
};

}  // namespace sortie::explore
