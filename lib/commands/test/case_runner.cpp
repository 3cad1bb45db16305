#include "commands/test/case_runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/report/findings.hpp"
#include "commands/sim/sim.hpp"
#include "commands/test/case_page.hpp"
#include "commands/test/case_review.hpp"
#include "commands/test/products.hpp"
#include "commands/validate/validate.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::suite {
namespace {

class CappedWriter final : public Writer {
 public:
  explicit CappedWriter(std::string& text) : text_(text) {}
  void write(std::string_view bytes) override {
    if (static_cast<std::int64_t>(text_.size() + bytes.size()) > limits::kFileBytes) {
      fail_file(
          code::kLimit, {},
          fmt::format("the case's output is past the limit of {} MiB", limits::kFileBytes >> 20),
          "keep less of it with --every, --only or --values, or all of a trace with --hash");
    }
    text_ += bytes;
  }

 private:
  std::string& text_;
};

std::string annotations_in(std::string_view output) {
  std::string annotations;
  for (const std::string_view line : split(output, '\n')) {
    if (line.starts_with("::")) annotations += std::string(line) + "\n";
  }
  return annotations;
}

void look_into(const CaseRunner& runner, const Case& test, const CaseRun& done,
               const Differences& differences, Verdict& verdict) {
  verdict.review = review_case(test, *done.job, differences, runner.files,
                               runner.illustrate ? Illustrate::yes : Illustrate::no);
  if (verdict.review && test.product == Product::picture)
    verdict.review->png = verdict.difference.png;
  const PlayOptions* play = done.job->parts().play;
  verdict.subject = test.input_in_suite;
  if (play != nullptr && play->gun) verdict.subject += " --gun " + *play->gun;
  if (play != nullptr && test.is_later_difficulty)
    verdict.subject += " --difficulty " + play->difficulty;
  if (!test.entry->name.empty()) verdict.subject += " (" + test.entry->name + ")";
}

/// Holds a command's output and its events to their goldens, or to its recording. A command that
/// missed a budget or an expectation still shows what changed, but never passes or is accepted.
void judge_products(const CaseRunner& runner, const Case& test, CaseRun& done,
                    Judgement& judgement) {
  Verdict& verdict = judgement.verdict;
  StringWriter unused;
  Files files = runner.files.fork_read_only(unused);
  const bool has_missed = done.outcome != Outcome::yes;
  const auto note_missing = [&](const std::string& golden) {
    if (!has_missed)
      verdict.text += "there is no golden yet: " + report::escape_line(golden) + "\n";
  };
  Products products(test, done, files, runner.illustrate, verdict);
  Differences differences{.tolerances = products.output_tolerances()};
  Diagnostics about_goldens;

  const bool is_new = !test.golden.empty() && !is_present(test.golden);
  const Outcome output =
      is_new ? Outcome::no : attempt(about_goldens, [&] { return products.compare_output(); });
  if (is_new) note_missing(test.golden);
  if (output == Outcome::no && !is_new) differences.output = done.output;

  Outcome events = Outcome::yes;
  if (!test.events_golden.empty() && is_present(test.events_golden)) {
    events = attempt(about_goldens, [&] {
      differences.events = products.compare_events(output == Outcome::yes);
      return differences.events.empty() ? Outcome::yes : Outcome::no;
    });
  } else if (!test.events_golden.empty()) {
    judgement.lacks_events = !runner.needs_events && !is_new;
    if (runner.needs_events && output == Outcome::yes) verdict.text.clear();
    if (runner.needs_events && !is_new) note_missing(test.events_golden);
    events = Outcome::no;
  }
  const bool differs = differences.output || !differences.events.empty();
  if (differs) look_into(runner, test, done, differences, verdict);
  if (runner.illustrate && (differs || has_missed))
    add_case_page(test, done, differences, runner.files, verdict);
  if (has_missed) return;

  if (output == Outcome::yes && (events == Outcome::yes || judgement.lacks_events))
    verdict.status = Verdict::Status::passed;
  if (output != Outcome::yes && !test.golden.empty()) {
    // An output that could not be compared even with itself would be no good as a golden.
    const Outcome checked = attempt(done.diagnostics, [&] {
      products.check_output();
      return Outcome::yes;
    });
    if (checked != Outcome::yes) return;
    judgement.stale.push_back(test.golden);
  }
  if (events != Outcome::yes) judgement.stale.push_back(test.events_golden);
  done.diagnostics.merge(about_goldens);
}

}  // namespace

CaseRun CaseRunner::run(const Case& test, const std::function<void(Job&)>& adjust) const {
  CaseRun done;
  CappedWriter output(done.output);
  CappedWriter events(done.events);
  StringWriter notes;
  Progress silent;
  Files own = files.fork_read_only(output);
  Context context{own, done.diagnostics, notes, silent};
  done.outcome = attempt(done.diagnostics, [&] {
    done.job = test.job(command_line);
    const JobParts parts = done.job->parts();
    if (one_thread && parts.play != nullptr && parts.play->threads == 0) parts.play->threads = 1;
    if (parts.outputs != nullptr && !test.events_golden.empty()) {
      if (!parts.outputs->events.empty())
        fail_usage("a suite keeps a case's events by itself", "leave out --events");
      parts.outputs->events_sink = &events;
    }
    if (auto* game = dynamic_cast<RecordJob*>(done.job.get())) game->coverage_sink = coverage;
    if (adjust) adjust(*done.job);
    done.job->warnings.add(warnings);
    return sortie::run(*done.job, context);
  });
  for (const std::string& path : own.opened()) {
    if (path == test.input || !goldens.holds(path)) continue;
    done.inputs_among_goldens.push_back(path);
    done.outcome = Outcome::failed;
    done.diagnostics.add(diagnose_file(code::kGoldenFolder, path, 0,
                                       "the case reads this file, but it is in the golden folder",
                                       "move it out, where --update and --prune cannot reach it"));
  }
  return done;
}

Judgement CaseRunner::judge(const Case& test) const {
  Judgement judgement{.verdict = {.label = test.label, .file = test.input}};
  Verdict& verdict = judgement.verdict;
  if (test.fault) {
    verdict.diagnostics = {*test.fault};
    judgement.inputs_known = false;
    return judgement;
  }

  CaseRun done = run(test);
  const bool is_validate = test.entry->run == CaseEntry::Run::validate;
  judgement.inputs_known =
      is_validate ? done.outcome == Outcome::yes : done.outcome != Outcome::failed;
  judgement.inputs_among_goldens = done.inputs_among_goldens;
  if (test.product == Product::nothing) {
    verdict.text = std::move(done.output);
    if (done.outcome == Outcome::yes) verdict.status = Verdict::Status::passed;
  } else if (done.outcome == Outcome::yes ||
             (done.outcome == Outcome::no && !done.output.empty())) {
    judge_products(*this, test, done, judgement);
  }
  verdict.diagnostics = done.diagnostics.sorted();
  if (!verdict.failed()) return judgement;

  std::vector<std::string> words = test.command;
  if (test.product == Product::picture) words.insert(words.end(), {"-o", "actual.png"});
  verdict.rerun = shell_command(words);
  if (test.entry->run == CaseEntry::Run::tiles && done.outcome == Outcome::no) {
    std::replace(words.begin(), words.end(), std::string("--check"), std::string("--in-place"));
    verdict.accept = shell_command(words);
    look_into(*this, test, done, {}, verdict);
  }
  if (annotate && is_validate && done.outcome == Outcome::no) {
    const auto as_annotations = [](Job& job) {
      const auto formats = report::formats();
      dynamic_cast<ValidateJob&>(job).format = static_cast<std::size_t>(
          std::ranges::find(formats, "github", &report::Format::name) - formats.begin());
    };
    verdict.annotations = annotations_in(run(test, as_annotations).output);
  }
  return judgement;
}

}  // namespace sortie::suite
