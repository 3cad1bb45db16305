#include "commands/dodge/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/trace/summary.hpp"
#include "commands/json_fields.hpp"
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
  if (!finding.graze) return fmt::format("for {}", counted(finding.ticks, "tick"));
  return fmt::format("for {}: the path found clears every bullet by {}, and is closest at tick {}",
                     counted(finding.ticks, "tick"),
                     std::floor(finding.graze->clearance * 100) / 100, finding.graze->tick);
}

JsonFields finding_fields(const DodgeFinding& finding) {
  const auto& [seed, ticks, verdict, survived, trap_tick, graze, spot, played_until] = finding;
  JsonFields fields;
  fields.text("answer", verdict_word(verdict))
      .count("seed", static_cast<std::int64_t>(seed))
      .count("ticks", ticks)
      .count("survivedTicks", survived)
      .raw("impossibleTick", trap_tick ? std::to_string(*trap_tick) : "null")
      .raw("clearance", graze ? figure_json(graze->clearance) : "null")
      .raw("clearanceTick", graze ? std::to_string(graze->tick) : "null")
      .raw("safeSpot",
           spot ? fmt::format("[{}, {}]", figure_json(spot->x), figure_json(spot->y)) : "null");
  return fields;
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
  JsonFields fields = finding_fields(worst_finding(findings));
  if (by_seed) {
    fields.list("failedSeeds", failed_findings(findings),
                [](const DodgeFinding& finding) { return std::to_string(finding.seed); });
    fields.list("seeds", findings,
                [](const DodgeFinding& finding) { return finding_fields(finding).object(); });
  }
  return fields.object() + "\n";
}

std::string witness_csv(const dodge::Path& path) {
  std::string text = "tick,x,y\n";
  for (std::size_t tick = 0; tick < path.size(); ++tick) {
    text += fmt::format("{},{},{}\n", tick, path[tick].x + 0.0, path[tick].y + 0.0);
  }
  return text;
}

}  // namespace sortie
