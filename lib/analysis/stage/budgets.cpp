#include "analysis/stage/budgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"

namespace sortie::stage {
namespace {

/// How much of an excess each gunId or enemyId is to blame for.
using Blame = std::map<std::int64_t, std::int64_t>;

/// Rounding makes a bullet of speed 3 a hair faster at some angles.
constexpr double kRounding = 1 + 1e-9;

template <class Visit>
void each_bullet(const State& state, Visit visit) {
  for (const Side* side : {&state.hostile, &state.friendly}) {
    for (std::uint32_t row = 0; row < side->rows(); ++row) {
      if (side->is_live(row)) visit(*side, row);
    }
  }
}

Blame guns_faster_than(const World& world, double speed) {
  Blame blame;
  each_bullet(world.state(), [&](const Side& side, std::uint32_t row) {
    if (length(side.velocity(row)) > speed) ++blame[world.model().guns[side.tag(row).gun].id];
  });
  return blame;
}

struct Gauge {
  std::optional<Budget> Budgets::*budget;
  std::string_view key;
  std::string_view measured;  ///< With `{}` for the value.
  std::string_view culprit;
  double (*measure)(const World&);
  Blame (*blame)(const World&, double max);
};

constexpr std::array<Gauge, 4> kGauges{{
    {&Budgets::bullets, "maxBullets", "{} bullets are alive", "gun",
     [](const World& world) { return static_cast<double>(world.state().live_bullets()); },
     [](const World& world, double) { return guns_faster_than(world, -1); }},
    {&Budgets::enemies, "maxEnemies", "{} enemies are alive", "enemy",
     [](const World& world) { return static_cast<double>(world.state().live_enemies()); },
     [](const World& world, double) {
       Blame blame;
       for (const Gunner& enemy : std::span(world.state().gunners).subspan(1)) {
         ++blame[world.model().enemy_of(enemy.entry).id];
       }
       return blame;
     }},
    {&Budgets::bullets_a_tick, "maxBulletsPerTick", "{} bullets are fired", "gun",
     [](const World& world) {
       double fired = 0;
       for (const StepEvent& event : world.events())
         fired += event.type == StepEvent::Type::fired ? event.amount : 0;
       return fired;
     },
     [](const World& world, double) {
       Blame blame;
       for (const StepEvent& event : world.events()) {
         if (event.type != StepEvent::Type::fired) continue;
         blame[world.model().guns[event.gun].id] += static_cast<std::int64_t>(event.amount);
       }
       return blame;
     }},
    {&Budgets::bullet_speed, "maxBulletSpeed", "a bullet's speed is {}", "gun",
     [](const World& world) {
       double max = 0;
       each_bullet(world.state(), [&](const Side& side, std::uint32_t row) {
         max = std::max(max, dot(side.velocity(row), side.velocity(row)));
       });
       return std::sqrt(max);
     },
     guns_faster_than},
}};

/// "gun 3 (120) and gun 1 (7)", the largest first.
std::string culprits(std::string_view noun, const Blame& blame) {
  std::vector<std::pair<std::int64_t, std::int64_t>> ranked;
  for (const auto& [id, count] : blame) ranked.emplace_back(-count, id);
  std::sort(ranked.begin(), ranked.end());
  std::vector<std::string> names;
  names.reserve(ranked.size());
  for (const auto& [less, id] : ranked) names.push_back(fmt::format("{} {} ({})", noun, id, -less));
  return listed(names);
}

}  // namespace

void BudgetWatch::watch(const World& world) {
  for (std::size_t i = 0; i < kGauges.size(); ++i) {
    const Gauge& gauge = kGauges[i];
    const std::optional<Budget>& budget = world.model().budgets.*gauge.budget;
    if (!budget) continue;
    const double value = gauge.measure(world);
    const double written = value / budget->unit;
    Breach& breach = breaches_[i];
    if (value <= budget->max * kRounding || written <= breach.worst * kRounding) continue;
    breach.worst = written;
    breach.worst_tick = world.tick();
    if (!breach.first.empty()) continue;
    breach.where = budget->where;
    breach.first =
        fmt::format("at tick {}, {}, over the {} of {:.7g}: from {}", world.tick(),
                    fmt::format(fmt::runtime(gauge.measured), fmt::format("{:.7g}", written)),
                    gauge.key, budget->max / budget->unit,
                    culprits(gauge.culprit, gauge.blame(world, budget->max * kRounding)));
  }
}

void BudgetWatch::report(const Files& files, Diagnostics& diagnostics) const {
  for (const Breach& breach : breaches_) {
    if (breach.first.empty()) continue;
    diagnostics.report(
        code::kOverBudget, files.span_at(breach.where), breach.first,
        fmt::format("the worst is {:.7g}, at tick {}", breach.worst, breach.worst_tick));
  }
}

}  // namespace sortie::stage
