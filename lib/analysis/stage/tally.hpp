#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "runtime/stage/world.hpp"
#include "trace/summary.hpp"

namespace sortie::stage {

/// Gathers what `--summary` prints, for the run and for each verse.
class Tally {
 public:
  explicit Tally(std::vector<Verse> verses) : starts_(std::move(verses)), verses_(starts_.size()) {}

  /// After each step.
  void count(const World& world, std::int64_t things);

  [[nodiscard]] Summary summary(const World& world) const;

 private:
  /// The figures of some steps in a row.
  struct Period {
    Totals totals;
    std::int64_t ticks = 0;
    std::int64_t steps = 0;
    std::int64_t peak = 0;
    std::optional<std::int64_t> peak_tick;
    std::optional<std::int64_t> first_hit_tick;

    void add(const State& state, const Totals& before, std::int64_t things);
    void append_figures(bool is_stage, std::vector<Figure>& figures) const;
  };

  Period whole_{.peak_tick = 0};
  std::vector<Verse> starts_;
  std::vector<Period> verses_;
  std::size_t verses_begun_ = 0;
  Totals before_;
};

}  // namespace sortie::stage
