#include "commands/test/test.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <set>
#include <utility>

#include "commands/record/coverage.hpp"
#include "commands/report/findings.hpp"
#include "commands/test/case_runner.hpp"
#include "commands/test/other_suites.hpp"
#include "commands/test/report_page.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"
#include "formats/schema/documents.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "os/native_path.hpp"
#include "os/platform.hpp"
#include "project/engine_codes.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::suite {
namespace {

SuiteFile read_suite(const std::string& path, Context& context) {
  if (path == TestJob::kDefaultSuite && !is_present(path)) {
    fail_file(code::kIo, path, "there is no suite here",
              "name one, or start one with `sortie init suite -o sortie.suite.json`");
  }
  SuiteFile suite = load_suite(read_input(path, "suite", {}, context), context.diagnostics);
  context.diagnostics.stop_on_errors();
  return suite;
}

void protect_inputs(const Case& test, Files& files) {
  for (const Case& part : test.parts) protect_inputs(part, files);
  if (!disk().is_folder(test.input)) return files.protect(test.input);
  // A folder may also hold the reports of an earlier run, which are not inputs.
  for (const std::string& path : disk().entries_below(test.input)) {
    if (syntax_of(path) != Syntax::unknown) files.protect(path);
  }
}

/// One run of a suite. Every case is judged before any golden is touched.
class SuiteRun {
 public:
  SuiteRun(const TestJob& job, Context& context)
      : job_(job),
        context_(context),
        suite_(read_suite(job.suite, context)),
        goldens_(suite_.golden),
        is_complete_(goldens_.is_complete(context.files)),
        plan_(plan_suite(suite_, goldens_, job.command_line, context.files)),
        workers_(os::thread_count(job.jobs)) {
    for (const std::string& output : {job.report, job.junit, job.coverage}) {
      if (output.empty() || !goldens_.holds(output)) continue;
      fail_file(code::kGoldenFolder, output, "a report cannot go in the golden folder");
    }
    // A report must not replace a file that a case names, even if that case is left out.
    for (const Case& test : plan_.cases) {
      if (job.junit.empty() && job.report.empty() && job.coverage.empty()) break;
      protect_inputs(test, context.files);
      if (!test.expected.empty()) context.files.protect(test.expected);
      for (const std::string& word : std::span(test.command).last(test.entry->args.size())) {
        if (disk().is_plain_file(word)) context.files.protect(word);
      }
    }
    select_cases();
  }

  Outcome list() {
    std::vector<std::string> labels;
    for (const Case* test : selected_) labels.push_back(test->label);
    if (job_.format == TestJob::Format::json) {
      print(labels_as_json(labels));
      context_.notes.write(verdicts_as_text(verdicts_, false, false));
    } else {
      for (const std::string& label : labels) print(report::escape_line(label) + "\n");
      print(verdicts_as_text(verdicts_, false, context_.color));
    }
    return verdicts_.empty() ? Outcome::yes : Outcome::no;
  }

  Outcome run() {
    // In format 1, a later difficulty is guarded only once it has a golden.
    const auto unguarded_difficulties =
        static_cast<std::int64_t>(std::erase_if(selected_, [&](const Case* test) {
          return test->is_later_difficulty && !is_complete_ && !job_.update &&
                 !is_present(test->golden);
        }));
    std::vector<Judgement> judgements =
        judge(selected_, job_.report.empty() ? Illustrate::no : Illustrate::yes);
    if (job_.update) update_goldens(judgements);
    if (!job_.update)
      note_unguarded(std::ranges::count_if(judgements, &Judgement::lacks_events),
                     unguarded_difficulties);
    for (std::size_t index = 0; index < judgements.size(); ++index) {
      Verdict& verdict = verdicts_.emplace_back(std::move(judgements[index].verdict));
      for (const Diagnostic& diagnostic : verdict.diagnostics) {
        // A golden can hold an engine error, or miss part of the game. Someone should see that.
        if (std::ranges::count(code::kRecordCodes, diagnostic.code) > 0 && !verdict.failed() &&
            !job_.verbose)
          context_.notes.write(report::diagnostic_text(diagnostic, false));
      }
      if (verdict.failed() && !judgements[index].stale.empty()) {
        verdict.accept = test_command({"--update", "--filter", selected_[index]->label});
        ++acceptable_;
      }
    }
    deal_with_orphans();
    return conclude();
  }

 private:
  void select_cases() {
    for (const EmptyGlob& glob : plan_.empty_globs) {
      verdicts_.push_back(
          {.label = glob.label, .file = suite_.path, .diagnostics = {glob.diagnostic}});
    }
    std::set<const Case*> wanted;
    for (const std::string& glob : job_.filters) {
      // A case's whole label means that case alone, even if it holds * or ?.
      const bool is_label = std::ranges::count(plan_.cases, glob, &Case::label) > 0;
      bool matched = false;
      for (const Case& test : plan_.cases) {
        if (is_label ? test.label != glob : !test.matches(glob)) continue;
        wanted.insert(&test);
        matched = true;
      }
      if (matched) continue;
      verdicts_.push_back({.label = "--filter " + glob,
                           .file = suite_.path,
                           .text = "no case matches the filter; --list shows the cases\n"});
    }
    bool any_wanted = false;
    for (const Case& test : plan_.cases) {
      const auto matches = [&](const std::string& glob) { return test.matches(glob); };
      const bool is_wanted = (job_.filters.empty() || wanted.contains(&test)) &&
                             std::ranges::none_of(job_.excluded, matches);
      any_wanted |= is_wanted;
      (is_wanted && job_.shard.holds(test.label) ? selected_ : left_out_).push_back(&test);
    }
    if (any_wanted || job_.excluded.empty()) return;
    verdicts_.push_back({.label = "--exclude", .file = suite_.path, .text = "no case is left\n"});
  }

  [[nodiscard]] CaseRunner runner(std::size_t cases) const {
    return {context_.files, job_.command_line,           goldens_,
            job_.warnings,  cases > 1 || job_.jobs == 1, is_complete_};
  }

  std::vector<Judgement> judge(const std::vector<const Case*>& cases, Illustrate illustrate) {
    CaseRunner judging = runner(cases.size());
    judging.illustrate = illustrate == Illustrate::yes;
    if (!job_.coverage.empty() && &cases == &selected_) judging.coverage = &coverage_;
    judging.annotate = job_.format == TestJob::Format::github;
    std::vector<Judgement> judgements(cases.size());
    std::atomic<std::int64_t> done = 0;
    workers_.for_each(cases.size(), [&](std::size_t index) {
      judgements[index] = judging.judge(*cases[index]);
      context_.progress.update("cases", ++done, std::ssize(cases));
    });
    for (const Judgement& judgement : judgements) {
      if (!judgement.inputs_known) unread_case_ = judgement.verdict.label;
      for (const std::string& path : judgement.inputs_among_goldens) {
        inputs_among_goldens_.insert(os::real_path(path));
      }
    }
    return judgements;
  }

  /// Each stale case is played again: holding every new golden until now could take any amount
  /// of memory.
  void update_goldens(std::vector<Judgement>& judgements) {
    const CaseRunner playing = runner(selected_.size());
    workers_.for_each(selected_.size(), [&](std::size_t index) {
      std::vector<std::string>& stale = judgements[index].stale;
      if (!stale.empty() &&
          !update_case(playing, *selected_[index], stale, judgements[index].verdict))
        stale.clear();
    });
    for (Judgement& judgement : judgements) {
      for (const std::string& golden : std::exchange(judgement.stale, {}))
        changes_ += "updated " + report::escape_line(golden) + "\n";
    }
    const auto has_goldens = [](const Case& test) {
      return (test.golden.empty() || is_present(test.golden)) &&
             (test.events_golden.empty() || is_present(test.events_golden));
    };
    if (!is_complete_ && is_present(goldens_.path()) && plan_.empty_globs.empty() &&
        std::ranges::all_of(plan_.cases, has_goldens))
      goldens_.mark_complete(context_.files);
  }

  /// Writes the `stale` goldens, all or none.
  bool update_case(const CaseRunner& playing, const Case& test, std::span<const std::string> stale,
                   Verdict& verdict) {
    if (std::ranges::any_of(stale, [&](const std::string& golden) {
          return inputs_among_goldens_.contains(os::real_path(golden));
        })) {
      verdict.text += "the golden was not updated, because a case reads it as an input\n";
      return false;
    }
    CaseRun done = playing.run(test);
    const auto write = [&] {
      StringWriter unused;
      Files files = context_.files.fork(unused);
      std::vector<std::unique_ptr<Output>> outputs;
      for (const std::string& golden : stale) {
        outputs.push_back(files.create(golden, is_present(golden) ? InPlace::yes : InPlace::no));
        outputs.back()->write(golden == test.golden ? done.output : done.events);
      }
      commit_together(outputs);
      return Outcome::yes;
    };
    const bool is_written =
        done.outcome == Outcome::yes && attempt(done.diagnostics, write) == Outcome::yes;
    verdict.status = is_written ? Verdict::Status::updated : Verdict::Status::failed;
    if (!is_written) could_not_update_ = true;
    verdict.diagnostics = done.diagnostics.sorted();
    return is_written;
  }

  void note_unguarded(std::int64_t events, std::int64_t difficulties) {
    std::vector<std::string> parts;
    if (events > 0) parts.push_back("the events of " + counted(events, "case"));
    if (difficulties > 0)
      parts.push_back(counted(difficulties, "case") + " for other difficulties");
    if (parts.empty()) return;
    context_.notes.write(fmt::format("not yet guarded: {}\nto add their goldens: {}\n",
                                     listed(parts),
                                     report::escape_line(test_command({"--update"}))));
  }

  /// Why an orphan might be wanted after all; empty if nothing speaks against removing them.
  std::string reason_not_to_prune() {
    if (!plan_.empty_globs.empty()) {
      return in_quotes(plan_.empty_globs.front().label) + " matches nothing, and may be a slip";
    }
    if (goldens_.is_behind_link(suite_.path)) {
      return "the golden folder is a link, and what it leads to may not be goldens";
    }
    if (const std::optional<std::string> other = suite_sharing_goldens(suite_)) {
      return in_quotes(*other) + " uses the same golden folder";
    }
    judge(left_out_, Illustrate::no);  // Only running a case tells which files it reads.
    if (!unread_case_.empty()) return in_quotes(unread_case_) + " is broken, and may need it";
    return {};
  }

  void deal_with_orphans() {
    std::vector<std::string> claimed;
    for (const Case& test : plan_.cases)
      claimed.insert(claimed.end(), {test.golden, test.events_golden});
    const std::vector<std::string> orphans = goldens_.orphans(claimed);
    const std::string reason = job_.prune && !orphans.empty() ? reason_not_to_prune() : "";
    for (const std::string& orphan : orphans) {
      const bool is_input = inputs_among_goldens_.contains(os::real_path(orphan));
      if (job_.prune && reason.empty() && !is_input) {
        goldens_.remove(orphan);
        changes_ += "removed " + report::escape_line(orphan) + "\n";
        continue;
      }
      Verdict& verdict = verdicts_.emplace_back(Verdict{
          .label = "orphan " + orphan, .file = orphan, .text = "no case has this golden\n"});
      if (is_input) {
        verdict.text += "a case reads it as an input, so move it out of the golden folder\n";
      } else if (job_.prune) {
        verdict.text += "it was not removed, because " + reason + "\n";
      } else if (plan_.empty_globs.empty()) {
        verdict.accept = test_command({"--update", "--prune"});
      }
    }
  }

  Outcome write_reports() {
    Files& files = context_.files;
    if (!job_.junit.empty()) files.write(job_.junit, verdicts_as_junit(suite_name(), verdicts_));
    if (!job_.report.empty()) write_report_page(files, job_.report, suite_name(), verdicts_);
    if (!job_.coverage.empty()) {
      files.write(job_.coverage, coverage_.lcov());
      context_.notes.write(coverage_.summary());
    }
    return Outcome::yes;
  }

  void print_verdicts() {
    const std::string accept_all =
        acceptable_ > 0 && left_out_.empty() ? test_command({"--update"}) : "";
    const bool is_json = job_.format == TestJob::Format::json;
    if (is_json || job_.format == TestJob::Format::markdown) {
      print(is_json ? verdicts_as_json(verdicts_)
                    : verdicts_as_markdown(suite_name(), verdicts_, accept_all));
      context_.notes.write(changes_);
      return;
    }
    const bool is_text = job_.format == TestJob::Format::text;
    print(is_text ? verdicts_as_text(verdicts_, job_.verbose, context_.color)
                  : report::with_places_past_ten(verdicts_as_github(verdicts_)));
    print(changes_);
    if (acceptable_ > 0 && job_.report.empty() && is_text)
      print("to see the changes, add: --report DIR\n");
    if (acceptable_ > 1 && !accept_all.empty())
      print(fmt::format("to accept all {}: {}\n", acceptable_, report::escape_line(accept_all)));
    print(tally_line(verdicts_) + "\n");
  }

  Outcome conclude() {
    // The reports go first, since a closed pipe ends the process; and their failure hides nothing.
    const Outcome written = attempt(context_.diagnostics, [&] { return write_reports(); });
    print_verdicts();
    if (written != Outcome::yes || could_not_update_) return Outcome::failed;
    const auto failed = [](const Verdict& verdict) { return verdict.failed(); };
    return std::any_of(verdicts_.begin(), verdicts_.end(), failed) ? Outcome::no : Outcome::yes;
  }

  [[nodiscard]] std::string suite_name() const {
    return native_path(suite_.path).filename().string();
  }

  [[nodiscard]] std::string test_command(const std::vector<std::string>& flags) const {
    std::vector<std::string> words{"test"};
    if (job_.suite != TestJob::kDefaultSuite) words.push_back(job_.suite);
    words.insert(words.end(), flags.begin(), flags.end());
    return shell_command(words);
  }

  /// With the JUnit report on standard output, the words for people go beside it.
  void print(const std::string& text) {
    (job_.junit == "-" ? context_.notes : context_.files.standard_output()).write(text);
  }

  const TestJob& job_;
  Context& context_;
  SuiteFile suite_;
  GoldenFolder goldens_;
  bool is_complete_;
  Plan plan_;
  Workers workers_;
  std::vector<const Case*> selected_, left_out_;
  std::vector<Verdict> verdicts_;
  std::set<std::string> inputs_among_goldens_;  ///< Resolved.
  std::string unread_case_;                     ///< One whose inputs are not all known.
  std::string changes_;
  record::ScriptCoverage coverage_;
  std::int64_t acceptable_ = 0;
  std::atomic<bool> could_not_update_ = false;
};

}  // namespace

Outcome TestJob::run(Context& context) const {
  if (prune && !update) fail_usage("--prune needs --update", "only --update changes goldens");
  if (list && (update || !junit.empty() || !report.empty() || !coverage.empty())) {
    fail_usage(
        "--list runs nothing, so it cannot go with --update, --junit, --report or --coverage");
  }
  if (report == "-") fail_usage("--report takes a folder");
  if (coverage == "-") fail_usage("--coverage cannot share standard output", "give a file's name");
  SuiteRun suite_run(*this, context);
  return list ? suite_run.list() : suite_run.run();
}

}  // namespace sortie::suite
