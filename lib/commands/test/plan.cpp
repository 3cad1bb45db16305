#include "commands/test/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "commands/aside.hpp"
#include "commands/open_run.hpp"
#include "commands/portable_name.hpp"
#include "commands/sim/sim.hpp"
#include "commands/validate/validate.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/kinds/models.hpp"
#include "os/native_path.hpp"
#include "project/paths.hpp"

namespace sortie::suite {
namespace {

std::vector<std::string> case_command(const CaseEntry& entry, const std::string& input) {
  if (entry.run == CaseEntry::Run::tiles)
    return {"tiles", "build", path_argument(input), "--check"};
  return {std::string(entry.run_name()), path_argument(input)};
}

/// Through absolute paths, so that the answer is the same from whatever folder sortie runs in.
std::string path_in_suite(const SuiteFile& suite, const std::string& glob,
                          const std::string& input) {
  return native_path(glob).has_root_path() ? input : path_from(suite.path, input);
}

void require_outside(const GoldenFolder& goldens, const SuiteFile& suite,
                     const std::string& input) {
  if (!goldens.holds(input)) return;
  fail(code::kGoldenFolder, suite.golden_span,
       fmt::format("the golden folder holds {}, which is an input", in_quotes(input)),
       "move the file, narrow the glob, or give the goldens a folder of their own");
}

/// What a case's job asks for, and what its file offers.
struct Survey {
  Product product = Product::nothing;
  bool shares_ids = false;                    ///< With the other files of its entry.
  std::vector<std::string> guns{""};          ///< Empty text stands for the whole file.
  std::vector<std::string> difficulties{""};  ///< Likewise for the first.
  std::optional<Diagnostic> fault;
};

/// Bad flags and bad files are left for the case's own run to report.
Survey survey_case(const Case& test, const CommandLine& command_line, const Files& files) {
  const CaseEntry& entry = *test.entry;
  Survey survey{.product = entry.writes_trace()                   ? Product::trace
                           : entry.run == CaseEntry::Run::preview ? Product::picture
                                                                  : Product::nothing};
  Aside aside(files);
  Context& context = aside.context;
  Diagnostics& found = aside.diagnostics;
  bool needs_guns = false;
  attempt(found, [&] {
    const std::unique_ptr<Job> job = test.job(command_line);
    if (const auto* validate = dynamic_cast<const ValidateJob*>(job.get()))
      survey.shares_ids = validate->checks_ids_across_files(files);
    const auto [input, play, outputs, each_gun] = job->parts();
    if (outputs != nullptr && outputs->hash) survey.product = Product::hash;
    if (outputs != nullptr && outputs->summary) survey.product = Product::summary;
    if (play == nullptr || survey.product == Product::nothing) return Outcome::yes;
    needs_guns = each_gun;
    if (each_gun) {
      const std::vector<OfferedGun> guns = guns_offered(input, *play, context);
      survey.guns.clear();
      for (const OfferedGun& gun : guns) survey.guns.push_back(gun.id);
      needs_guns = false;
    }
    if (!play->difficulty.empty() || !entry.expected.empty()) return Outcome::yes;
    const std::vector<std::string> names =
        difficulties_of(read_playable(input, play->kind, play->sets, context), context);
    if (names.size() > 1 && !found.has_errors())
      survey.difficulties.insert(survey.difficulties.end(), names.begin() + 1, names.end());
    return Outcome::yes;
  });
  for (const Diagnostic& diagnostic : found.sorted()) {
    if (needs_guns && !survey.fault && diagnostic.severity == Severity::error)
      survey.fault = diagnostic;
  }
  return survey;
}

/// `test` has its entry, input, command and product. This narrows it to one gun and one difficulty,
/// either of which may be empty, and gives it its label and its goldens.
Case plan_case(Case test, const SuiteFile& suite, const GoldenFolder& goldens,
               const std::string& gun, const std::string& difficulty) {
  const CaseEntry& entry = *test.entry;
  test.label = fmt::format("{} {}", entry.run_name(), test.input_in_suite);
  std::string variant = entry.name.empty() ? "" : "." + entry.name;
  if (!gun.empty()) {
    std::ranges::replace(test.command, std::string("--each-gun"), "--gun=" + gun);
    test.label += " --gun " + gun;
    variant += ".gun" + gun;
  }
  if (!difficulty.empty()) {
    test.command.insert(test.command.begin() + 2, "--difficulty=" + difficulty);
    test.label += " --difficulty " + difficulty;
    variant += "@" + portable_name(difficulty);
    test.is_later_difficulty = true;
  }
  if (test.product == Product::hash) test.label += " --hash";
  if (test.product == Product::summary) test.label += " --summary";
  if (!entry.name.empty()) test.label += " (" + entry.name + ")";
  if (!entry.expected.empty()) {
    test.expected = path_beside(suite.path, entry.expected);
    require_outside(goldens, suite, test.expected);
  } else if (test.product != Product::nothing) {
    test.golden = goldens.golden_for(test.input_in_suite, variant, test.product);
    if (entry.writes_trace())
      test.events_golden =
          goldens.golden_for(test.input_in_suite, variant + ".events", Product::trace);
  }
  const Tolerances& limits = entry.tolerances;
  if ((test.product == Product::hash || test.product == Product::summary) &&
      (!entry.expected.empty() || limits.absolute + limits.relative > 0 ||
       !limits.by_column.empty() || !limits.ignored.empty())) {
    test.fault =
        diagnose(code::kUnusedCaseField, entry.span,
                 "with --hash or --summary there is no trace for a tolerance or `expected`");
  }
  return test;
}

/// One run of `validate` on the inputs of all the cases of an entry.
Case joined_case(std::vector<Case> parts) {
  Case whole = parts.front();
  const CaseEntry& entry = *whole.entry;
  whole.label = entry.run_name();
  for (const CaseEntry::Glob& glob : entry.files) whole.label += " " + glob.text;
  if (!entry.name.empty()) whole.label += " (" + entry.name + ")";
  for (const Case& part : std::span(parts).subspan(1)) {
    whole.command.insert(whole.command.end() - std::ssize(entry.args), path_argument(part.input));
  }
  whole.parts = std::move(parts);
  return whole;
}

/// A trace, a hash and a summary of one file would all have `b.events.csv`. The trace keeps it, and
/// the others get `b.hash.events.csv` and the like.
void separate_events_goldens(std::vector<Case>& cases) {
  std::set<std::string> taken;
  for (const Case& test : cases) taken.insert(lower_case(test.golden));
  for (const Product product : {Product::trace, Product::hash, Product::summary}) {
    for (Case& test : cases) {
      if (test.product != product || test.events_golden.empty()) continue;
      if (!taken.insert(lower_case(test.events_golden)).second)
        test.events_golden = test.golden + ".events.csv";
    }
  }
}

/// Names that differ only in case are one file on Windows and macOS.
void fault_unsafe_goldens(std::vector<Case>& cases, const GoldenFolder& goldens) {
  std::map<std::string, Case*> owners;
  for (Case& test : cases) {
    for (const std::string& golden : {test.events_golden, test.golden}) {
      if (golden.empty()) continue;
      if (goldens.is_linked(golden)) {
        test.fault =
            diagnose_file(code::kGoldenFolder, golden, 0, "the golden's path passes through a link",
                          "a golden must be a plain file in the golden folder");
      }
      const auto [owner, is_new] = owners.emplace(lower_case(golden), &test);
      if (is_new) continue;
      test.fault =
          diagnose(code::kCaseFailed, test.entry->span,
                   fmt::format("two cases have the golden {}: {} and {}", in_quotes(golden),
                               in_quotes(owner->second->label), in_quotes(test.label)),
                   "give one of them a \"name\"");
      owner->second->fault = test.fault;
    }
  }
}

}  // namespace

std::unique_ptr<Job> Case::job(const CommandLine& command_line) const {
  std::vector<std::string> words = command;
  if (entry->run == CaseEntry::Run::preview) words.insert(words.begin() + 2, {"-o", "-"});
  return command_line.parse(words);
}

Tolerances Case::tolerances() const {
  Tolerances tolerances = entry->tolerances;
  // A recording may lack columns, but a golden that does has stopped guarding them.
  tolerances.extra_columns = golden.empty();
  return tolerances;
}

bool Case::matches(const std::string& glob) const {
  const std::string file_name = native_path(input).filename().string();
  return matches_glob(glob, label) || matches_glob(glob, input_in_suite) ||
         matches_path_glob(glob, input_in_suite) || matches_glob(glob, input) ||
         matches_glob(glob, file_name) ||
         (!entry->name.empty() && matches_glob(glob, entry->name)) ||
         std::ranges::any_of(parts, [&](const Case& part) { return part.matches(glob); });
}

Plan plan_suite(const SuiteFile& suite, const GoldenFolder& goldens,
                const CommandLine& command_line, const Files& files) {
  require_outside(goldens, suite, suite.path);
  Plan plan;
  std::map<std::string, int> uses_of_label;
  for (const CaseEntry& entry : suite.entries) {
    std::set<std::string> taken;
    Survey survey;
    const std::ptrdiff_t first = std::ssize(plan.cases);
    const std::vector<std::string> arguments =
        command_line.with_paths_beside(suite.path, case_command(entry, ""), entry.args);
    for (const CaseEntry::Glob& glob : entry.files) {
      const std::string pattern = path_beside(suite.path, glob.text);
      const std::vector<std::string> inputs =
          entry.run == CaseEntry::Run::validate && disk().is_folder(pattern)
              ? std::vector{pattern}
              : disk().expand_path_glob(pattern);
      if (inputs.empty()) {
        plan.empty_globs.push_back(
            {fmt::format("{} {}", entry.run_name(), glob.text),
             diagnose(code::kMissingFile, glob.span, "no file matches " + in_quotes(glob.text),
                      disk().is_folder(pattern) ? "that is a folder: add a glob, such as /*.json"
                                                : "paths are relative to the suite")});
      }
      for (const std::string& input : inputs) {
        if (!taken.insert(input).second) continue;
        require_outside(goldens, suite, input);
        Case whole{.entry = &entry,
                   .input = input,
                   .input_in_suite = path_in_suite(suite, glob.text, input),
                   .command = case_command(entry, input)};
        whole.command.insert(whole.command.end(), arguments.begin(), arguments.end());
        // Every `validate` case of an entry has the same schemas, so one survey serves them.
        if (entry.run != CaseEntry::Run::validate || taken.size() == 2)
          survey = survey_case(whole, command_line, files);
        whole.product = survey.product;
        whole.fault = survey.fault;
        for (const std::string& difficulty : survey.difficulties) {
          for (const std::string& gun : survey.guns)
            plan.cases.push_back(plan_case(whole, suite, goldens, gun, difficulty));
        }
      }
    }
    if (survey.shares_ids) {
      Case whole = joined_case({plan.cases.begin() + first, plan.cases.end()});
      plan.cases.erase(plan.cases.begin() + first, plan.cases.end());
      plan.cases.push_back(std::move(whole));
    }
  }
  for (Case& test : plan.cases) {
    if (const int uses = ++uses_of_label[test.label]; uses > 1)
      test.label += fmt::format(" #{}", uses);
  }
  separate_events_goldens(plan.cases);
  fault_unsafe_goldens(plan.cases, goldens);
  return plan;
}

}  // namespace sortie::suite
