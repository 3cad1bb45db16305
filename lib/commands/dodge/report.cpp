#include "commands/dodge/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "commands/dodge/player.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/text.hpp"
#include "trace/summary.hpp"

namespace sortie {
namespace {

using dodge::Verdict;

std::string_view verdict_word(Verdict verdict) {
  constexpr std::array<std::string_view, 3> kWords{"dodgeable", "unknown", "impossible"};
  return kWords[static_cast<std::size_t>(verdict)];
}

std::string verdict_reason(const DodgeFinding& finding, double clearance) {
  const std::string hit =
      clearance > 0 ? fmt::format("comes within {} of a bullet", clearance) : "is hit";
  if (finding.trap_tick) return fmt::format("by tick {}: every path {}", *finding.trap_tick, hit);
  if (finding.played_until) {
    return fmt::format("after tick {} of {}: the effort ran out in moving the bullets",
                       *finding.played_until, finding.ticks);
  }
  if (finding.verdict == Verdict::unknown) {
    const std::string best = finding.best_clearance
                                 ? fmt::format("; the best clearance found for the whole run is {}",
                                               std::floor(*finding.best_clearance * 100) / 100)
                                 : "";
    return fmt::format("after tick {} of {}: the best path found then {}{}", finding.survived,
                       finding.ticks, hit, best);
  }
  const std::string span = finding.first_tick > 1
                               ? fmt::format("ticks {} to {}", finding.first_tick, finding.ticks)
                               : counted(finding.ticks, "tick");
  if (!finding.graze) return "for " + span;
  return fmt::format("for {}: the path found clears every bullet by {}, and is closest at tick {}",
                     span, std::floor(finding.graze->clearance * 100) / 100, finding.graze->tick);
}

/// The verdict, what it is about, and its reason.
std::string finding_line(const DodgeFinding& finding, double clearance) {
  const bool passes = finding.verdict == Verdict::dodgeable;
  std::string where = on_difficulty(finding.difficulty);
  if (finding.verse) where += " in " + in_quotes(*finding.verse);
  if (passes && finding.skips_phases) where += " in " + in_quotes(finding.phases.front());
  return fmt::format("{}{} {}{}\n", verdict_word(finding.verdict), where,
                     verdict_reason(finding, clearance),
                     finding.skips_phases ? ", if the phases before are beaten at once" : "");
}

Json name_or_null(const std::string& name) { return name.empty() ? Json() : Json(name); }

Json finding_json(const DodgeFinding& finding) {
  const auto figure = [](double value) { return json_number(figure_digits(value)); };
  const std::optional<dodge::Graze>& graze = finding.graze;
  const std::optional<Vec2d>& spot = finding.safe_spot;
  return {{"answer", verdict_word(finding.verdict)},
          {"seed", finding.seed},
          {"ticks", finding.ticks},
          {"survivedTicks", finding.survived},
          {"impossibleTick", json_or_null(finding.trap_tick)},
          {"clearance", graze ? figure(graze->clearance) : Json()},
          {"clearanceTick", graze ? Json(graze->tick) : Json()},
          {"bestClearance", finding.best_clearance ? figure(*finding.best_clearance) : Json()},
          {"safeSpot", spot ? Json{figure(spot->x), figure(spot->y)} : Json()},
          {"difficulty", name_or_null(finding.difficulty)},
          {"verse", json_or_null(finding.verse)},
          {"phases", finding.phases}};
}

const DodgeFinding& worst_of(const std::vector<DodgeFinding>& findings) {
  return *std::ranges::max_element(findings, {}, &DodgeFinding::verdict);
}

std::string coverage_text(const DodgeReport& report) {
  CoverageReport coverage{.is_cut_by_flag = report.has_own_ticks};
  std::vector<std::string> behind_failures;
  for (const DodgeFinding& finding : report.seeds.front()) {
    if (!finding.skips_phases || coverage.difficulties.empty())
      coverage.difficulties.push_back(finding.difficulty);
    for (const std::string& id : finding.phases) coverage.add_phase(id);
    for (const std::string& id : finding.later_phases)
      behind_failures.push_back(in_quotes(id) + on_difficulty(finding.difficulty));
  }
  for (const auto& [id, difficulty] : report.unreached)
    coverage.unplayed.push_back(in_quotes(id) + on_difficulty(difficulty));
  if (behind_failures.empty()) return coverage.text();
  return coverage.text() +
         fmt::format("not covered, as no path gets that far: phase {}; --verse asks of one\n",
                     listed(behind_failures));
}

}  // namespace

const DodgeFinding& DodgeReport::worst() const {
  return worst_of(*std::ranges::max_element(
      seeds, {}, [](const std::vector<DodgeFinding>& each) { return worst_of(each).verdict; }));
}

std::string_view unknown_advice(dodge::Stop stop) {
  switch (stop) {
    case dodge::Stop::out_of_effort:
      break;
    case dodge::Stop::beyond_proof:
      return "more effort cannot prove it impossible, since the bullets that end every try depend "
             "on the player; --plot shows where, and playtest scores it\n";
    case dodge::Stop::proofs_failed:
      return "more effort cannot prove it impossible, since every kind of proof has been tried, "
             "and the search gets no farther; --plot shows where, and playtest scores it\n";
    case dodge::Stop::cornered:
      return "more effort cannot prove it impossible, and every try is cornered at the same point; "
             "--plot shows where, and playtest scores it\n";
  }
  return "a larger --effort may decide it, and --plot shows where the best path ends\n";
}

std::string dodge_text(const DodgeReport& report) {
  const DodgeFinding& worst = report.worst();
  std::string text;
  if (report.by_seed) {
    const auto alike = std::ranges::count_if(
        report.seeds, [&](const auto& seed) { return worst_of(seed).verdict == worst.verdict; });
    text = fmt::format("{} with {} of {}\n", verdict_word(worst.verdict), with_commas(alike),
                       counted(std::ssize(report.seeds), "seed"));
  } else {
    text = finding_line(worst, report.clearance);
  }
  for (const std::vector<DodgeFinding>& seed : report.seeds) {
    for (const DodgeFinding& finding : seed) {
      if (!report.by_seed && &finding != &worst) text += finding_line(finding, report.clearance);
      if (report.by_seed && finding.verdict != Verdict::dodgeable)
        text += fmt::format("seed {}: {}", finding.seed, finding_line(finding, report.clearance));
    }
  }
  return text + coverage_text(report);
}

std::string dodge_json(const DodgeReport& report) {
  Json answer = finding_json(report.worst());
  Json failed_seeds = Json::array();
  Json runs = Json::array();
  for (const std::vector<DodgeFinding>& seed : report.seeds) {
    if (worst_of(seed).verdict != Verdict::dodgeable) failed_seeds.push_back(seed.front().seed);
    for (const DodgeFinding& finding : seed) runs.push_back(finding_json(finding));
  }
  if (report.by_seed) {
    answer["failedSeeds"] = std::move(failed_seeds);
    answer["seeds"] =
        json_list(report.seeds, [](const auto& seed) { return finding_json(worst_of(seed)); });
  }
  answer["runs"] = std::move(runs);
  answer["unplayedPhases"] = json_list(report.unreached, [](const UnreachedPhase& phase) {
    return Json{{"id", phase.id}, {"difficulty", name_or_null(phase.difficulty)}};
  });
  return json_line(answer) + "\n";
}

}  // namespace sortie
