// What `validate` does with a stage, a table or a gun: it takes every difficulty in turn.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/stage/run.hpp"
#include "commands/kinds/stage_model.hpp"
#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"

namespace sortie {
namespace {

/// What was found on each difficulty, with a finding that several share kept once.
class FindingsByDifficulty {
 public:
  void add(const std::string& difficulty, const Diagnostics& found) {
    for (const Diagnostic& each : found.sorted()) {
      const auto [known, is_new] = index_.try_emplace(
          {each.file, each.position.line, each.position.column, each.message}, findings_.size());
      if (is_new) findings_.emplace_back(each, std::vector<std::string>());
      std::vector<std::string>& names = findings_[known->second].second;
      if (names.empty() || names.back() != difficulty) names.push_back(difficulty);
    }
  }

  /// Reports every finding, and names its difficulties unless it is on all `difficulties`.
  void report(std::size_t difficulties, Diagnostics& diagnostics) {
    for (auto& [finding, names] : findings_) {
      const bool is_everywhere = names.size() == difficulties;
      if (names.front().empty()) names.front() = "the default";
      if (!is_everywhere) finding.message += fmt::format(" (on {})", listed(names));
      diagnostics.add(std::move(finding));
    }
  }

  void report_common(std::size_t difficulties, Diagnostics& diagnostics) {
    std::erase_if(findings_, [&](const auto& each) { return each.second.size() < difficulties; });
    report(difficulties, diagnostics);
  }

 private:
  std::map<std::tuple<std::string, std::int64_t, std::int64_t, std::string>, std::size_t> index_;
  std::vector<std::pair<Diagnostic, std::vector<std::string>>> findings_;
};

/// One name that is empty, if the file has no difficulties.
std::vector<std::string> check_each_difficulty(const Input& input, Context& context) {
  constexpr std::size_t kMaxDifficulties = 64;  // As the schema has it.
  std::vector<std::string> names{""};
  FindingsByDifficulty findings;
  FindingsByDifficulty disuse;
  // The first load gives the names, since an included table may be what lists them.
  for (std::size_t index = 0; index < names.size(); ++index) {
    Diagnostics found;
    Diagnostics unused;
    Context own{context.files, found, context.notes, context.progress};
    std::vector<std::string> listed_names;
    try {
      listed_names = load_shooter_file(input, {.difficulty = names[index], .disuse = &unused}, own)
                         .difficulties;
    } catch (const std::exception&) {
      context.diagnostics.merge(found);
      throw;
    }
    for (const auto& [file, key] : found.partial_reads())
      context.diagnostics.note_partial_read(file, key);
    if (index == 0 && (listed_names.size() < 2 || listed_names.size() > kMaxDifficulties)) {
      context.diagnostics.merge(found);
      return names;
    }
    if (index == 0) names = std::move(listed_names);
    findings.add(names[index], found);
    disuse.add(names[index], unused);
  }
  findings.report(names.size(), context.diagnostics);
  disuse.report_common(names.size(), context.diagnostics);
  return names;
}

}  // namespace

void check_shooter_file(const Input& input, Context& context) {
  check_each_difficulty(input, context);
}

void rehearse_shooter_file(const Input& input, Context& context) {
  const std::vector<std::string> names = check_each_difficulty(input, context);
  context.diagnostics.stop_on_errors();
  FindingsByDifficulty findings;
  std::map<std::pair<std::uint32_t, std::uint32_t>, stage::EventFate> fates;
  for (const std::string& name : names) {
    std::set<std::int64_t> broken;  // The budgets, by line and column.
    for (const bool holds_fire : {false, true}) {
      Diagnostics reported_already;
      Context own{context.files, reported_already, context.notes, context.progress};
      const auto model =
          open_stage_model(input, {.hold_fire = holds_fire, .difficulty = name}, own);
      std::vector<stage::EventFate> run;
      const std::unique_ptr<Run> run = stage::make_run(model, context.files, {}, &run);
      play(*run, {}, context.progress);
      Diagnostics judged;
      run->judge(judged);
      Diagnostics found;
      for (Diagnostic& each : judged.sorted()) {
        const bool is_budget = each.code == &code::kOverBudget;
        if (is_budget ? !broken.insert(each.position.line << 24 | each.position.column).second
                      : holds_fire)
          continue;
        if (holds_fire) each.message += ", if the player holds fire";
        found.add(std::move(each));
      }
      findings.add(name, found);
      for (const stage::EventFate& event : run)
        fates.try_emplace({event.where.file, event.where.begin}, event).first->second.ran |=
            event.ran;
      if (!run->info().player_shoots) break;
    }
  }
  findings.report(names.size(), context.diagnostics);
  for (const auto& [place, event] : fates) {
    if (event.ran) continue;
    context.diagnostics.report(code::kIdleEvent, context.files.span_at(event.where),
                               "this event takes effect in no run",
                               "by then its enemy has gone, or its phase or the stage has ended");
  }
}

}  // namespace sortie
