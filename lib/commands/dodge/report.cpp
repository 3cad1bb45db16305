#include "commands/dodge/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/trace/summary.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/text.hpp"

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
    return fmt::format("after tick {} of {}: the best path found then {}", finding.survived,
                       finding.ticks, hit);
  }
  const std::string span = finding.first_tick > 1
                               ? fmt::format("ticks {} to {}", finding.first_tick, finding.ticks)
                               : counted(finding.ticks, "tick");
  if (!finding.graze) return "for " + span;
  return fmt::format("for {}: the path found clears every bullet by {}, and is closest at tick {}",
                     span, std::floor(finding.graze->clearance * 100) / 100, finding.graze->tick);
}

Json finding_json(const DodgeFinding& finding) {
  const auto& [seed, ticks, verdict, survived, trap_tick, graze, spot, played_until, first_tick] =
      finding;
  const auto figure = [](double value) { return json_number(figure_digits(value)); };
  return {{"answer", verdict_word(verdict)},
          {"seed", seed},
          {"ticks", ticks},
          {"survivedTicks", survived},
          {"impossibleTick", json_or_null(trap_tick)},
          {"clearance", graze ? figure(graze->clearance) : Json()},
          {"clearanceTick", graze ? Json(graze->tick) : Json()},
          {"safeSpot", spot ? Json{figure(spot->x), figure(spot->y)} : Json()}};
}

std::vector<DodgeFinding> failed_findings(std::span<const DodgeFinding> findings) {
  std::vector<DodgeFinding> failed;
  std::copy_if(findings.begin(), findings.end(), std::back_inserter(failed),
               [](const DodgeFinding& finding) { return finding.verdict != Verdict::dodgeable; });
  return failed;
}

}  // namespace

const DodgeFinding& worst_finding(std::span<const DodgeFinding> findings) {
  return *std::max_element(
      findings.begin(), findings.end(),
      [](const DodgeFinding& a, const DodgeFinding& b) { return a.verdict < b.verdict; });
}

std::string dodge_text(std::span<const DodgeFinding> findings, bool by_seed, double clearance) {
  const DodgeFinding& worst = worst_finding(findings);
  const std::string_view word = verdict_word(worst.verdict);
  if (!by_seed) return fmt::format("{} {}\n", word, verdict_reason(worst, clearance));

  const auto alike = std::count_if(findings.begin(), findings.end(), [&](const auto& finding) {
    return finding.verdict == worst.verdict;
  });
  std::string text = fmt::format("{} with {} of {}\n", word, with_commas(alike),
                                 counted(std::ssize(findings), "seed"));
  for (const DodgeFinding& finding : failed_findings(findings)) {
    text += fmt::format("seed {}: {} {}\n", finding.seed, verdict_word(finding.verdict),
                        verdict_reason(finding, clearance));
  }
  return text;
}

std::string dodge_json(std::span<const DodgeFinding> findings, bool by_seed) {
  Json answer = finding_json(worst_finding(findings));
  if (by_seed) {
    answer["failedSeeds"] =
        json_list(failed_findings(findings), [](const DodgeFinding& each) { return each.seed; });
    answer["seeds"] = json_list(findings, finding_json);
  }
  return json_line(answer) + "\n";
}

}  // namespace sortie
