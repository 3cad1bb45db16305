#include "commands/explore/cases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/aside.hpp"
#include "commands/open_run.hpp"
#include "commands/record/play_faults.hpp"
#include "commands/sim/sim.hpp"
#include "formats/source/escape.hpp"

namespace sortie::explore {
namespace {

/// What a suite may cost to run, in ticks, and what its goldens may weigh.
constexpr std::int64_t kSuiteCost = 60'000;
constexpr std::size_t kSuiteBytes = 1'500'000;
/// Played after the last new thing, so that its effects show.
constexpr std::int64_t kAftermath = 90;

/// The start of an attempt.
struct Cut {
  const Attempt* attempt = nullptr;
  std::int64_t ticks = 0;
};

double worth_of(const Feature& feature) {
  switch (feature.kind) {
    case Feature::Kind::line:
    case Feature::Kind::signal:
    case Feature::Kind::gone:
      return 1;
    case Feature::Kind::scene:
      return 4;
    default:
      return 0;
  }
}

/// A greedy set cover: again and again, the cut that holds most that is new for its cost.
std::vector<Cut> cover(const Search& search) {
  std::set<Feature> held = search.guarded();
  std::vector<Cut> cuts;
  for (std::int64_t left = kSuiteCost;;) {
    Cut best;
    double best_rate = 0;
    std::int64_t best_cost = 0;
    for (const Attempt& attempt : search.attempts()) {
      const auto earlier = std::ranges::find(cuts, &attempt, &Cut::attempt);
      const std::int64_t paid = earlier == cuts.end() ? -kStartCost : earlier->ticks;
      double worth = 0;
      for (const auto& [tick, feature] : attempt.features) {
        if (worth_of(feature) == 0 || held.contains(feature)) continue;
        worth += worth_of(feature);
        const std::int64_t ticks = std::min(tick + kAftermath, attempt.ticks);
        const std::int64_t cost = std::max<std::int64_t>(ticks - paid, 1);
        if (cost > left || worth / static_cast<double>(cost) <= best_rate) continue;
        best = {&attempt, ticks};
        best_rate = worth / static_cast<double>(cost);
        best_cost = cost;
      }
    }
    if (best.attempt == nullptr) return cuts;
    left -= best_cost;
    for (const auto& [tick, feature] : best.attempt->features) {
      if (tick <= best.ticks) held.insert(feature);
    }
    std::erase_if(cuts, [&](const Cut& cut) { return cut.attempt == best.attempt; });
    cuts.push_back(best);
  }
}

/// An early choice may hold nothing that later ones do not.
void drop_needless(std::vector<Cut>& cuts, const std::set<Feature>& guarded) {
  std::map<Feature, int> holders;
  const auto each_feature = [&](const Cut& cut, auto visit) {
    for (const auto& [tick, feature] : cut.attempt->features) {
      if (tick <= cut.ticks && worth_of(feature) > 0 && !guarded.contains(feature))
        visit(holders[feature]);
    }
  };
  for (const Cut& cut : cuts) each_feature(cut, [](int& count) { ++count; });
  std::erase_if(cuts, [&](const Cut& cut) {
    bool is_needed = false;
    each_feature(cut, [&](int count) { is_needed |= count == 1; });
    if (!is_needed) each_feature(cut, [](int& count) { --count; });
    return !is_needed;
  });
}

/// Keeps fewer ticks until the goldens fit in `room` bytes.
void write_goldens(NewCase& fresh, const record::Playthrough& played, double tick_rate,
                   std::size_t room, const Files& shared) {
  for (fresh.every = 15;; fresh.every *= 2) {
    Aside aside(shared);
    StringWriter events;
    const RunOutputs outputs{.trace = {.every = fresh.every}, .events_sink = &events};
    outputs.write(*open_run(recorded_input(played.take.trace, aside.files),
                            {.tick_rate = tick_rate, .threads = 1}, aside.context),
                  aside.context);
    fresh.trace = std::move(aside.output.text);
    fresh.events = std::move(events.text);
    if (fresh.trace.size() + fresh.events.size() <= room || fresh.every >= fresh.ticks) return;
  }
}

/// Gives what kept the cut from being a case as it stood, or nothing. A case of no ticks is
/// dropped.
std::string record_case(NewCase& fresh, const Cut& cut, std::size_t room, record::Game& game,
                        const Files& files) {
  constexpr int kMaxTries = 3;
  std::string trouble;
  fresh = {.scene = cut.attempt->scene, .ticks = cut.ticks};
  for (int tries = 0; tries < kMaxTries && fresh.ticks > 0; ++tries) {
    fresh.input = cut.attempt->input_until(fresh.ticks);
    const record::Play play{
        .scene = fresh.scene, .ticks = fresh.ticks, .input = fresh.input, .has_events = true};
    const record::Playthrough first = game.play(play);
    if (const record::EngineMessage* failure = first.run.failure();
        failure != nullptr || !first.take.is_whole) {
      fresh.ticks = (failure != nullptr ? failure->tick : first.take.ticks) - 2;
      trouble = "it does not play as it did in the search";
      continue;
    }
    const record::Playthrough second = game.play(play);
    const auto difference =
        record::first_difference(first.take, second.take, {}, record::CompareErrors::yes);
    if (!difference && second.take.is_whole) {
      write_goldens(fresh, first, static_cast<double>(game.tick_rate()), room, files);
      return trouble;
    }
    trouble =
        "it does not repeat: " + (difference ? difference->words : "the second play ended early");
    fresh.ticks = (difference ? difference->tick : second.take.ticks) / 2;
  }
  fresh.ticks = 0;
  return trouble;
}

}  // namespace

std::vector<NewCase> choose_cases(const Search& search, Arcade& arcade, Context& context) {
  std::vector<Cut> cuts = cover(search);
  drop_needless(cuts, search.guarded());
  std::vector<NewCase> cases(cuts.size());
  std::vector<std::string> troubles(cuts.size());
  arcade.for_each(cuts.size(), [&](std::size_t index, record::Game& game) {
    troubles[index] =
        record_case(cases[index], cuts[index], kSuiteBytes / cuts.size(), game, context.files);
  });
  for (std::size_t index = 0; index < cuts.size(); ++index) {
    if (troubles[index].empty()) continue;
    context.notes.write(
        report::escape_line(fmt::format("{} an input for {}, because {}",
                                        cases[index].ticks > 0 ? "cut short" : "dropped",
                                        cases[index].scene, troubles[index])) +
        "\n");
  }
  std::erase_if(cases, [](const NewCase& each) { return each.ticks <= 0; });
  return cases;
}

}  // namespace sortie::explore
