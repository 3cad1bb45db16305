#include "commands/test/case_runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/test/case_review.hpp"
#include "commands/test/products.hpp"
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
          "keep less of it with --every or --only, or all of it with --hash");
    }
    text_ += bytes;
  }

 private:
  std::string& text_;
};

bool gives_flag(const Case& test, const std::string& flag) {
  return std::any_of(test.command.begin(), test.command.end(), [&](const std::string& word) {
    return word == flag || word.starts_with(flag + "=");
  });
}

std::string annotations_in(std::string_view output) {
  std::string annotations;
  for (const std::string_view line : split(output, '\n')) {
    if (line.starts_with("::")) annotations += std::string(line) + "\n";
  }
  return annotations;
}

void look_into(const CaseRunner& runner, const Case& test, const CaseRun& done, Verdict& verdict) {
  verdict.review = review_case(test, *done.job, done.output, runner.files,
                               runner.illustrate ? Illustrate::yes : Illustrate::no);
  if (verdict.review && test.product == Product::picture)
    verdict.review->png = verdict.difference.png;
  const std::optional<Played> played = done.job->played();
  verdict.subject = test.input_in_suite;
  if (played && played->options.gun) verdict.subject += " --gun " + *played->options.gun;
  if (!test.entry->name.empty()) verdict.subject += " (" + test.entry->name + ")";
}

/// Holds a command's output to its golden or its recording.
void judge_product(const CaseRunner& runner, const Case& test, CaseRun& done,
                   Judgement& judgement) {
  Verdict& verdict = judgement.verdict;
  StringWriter unused;
  Files files = runner.files.fork_read_only(unused);
  const bool is_new = !test.golden.empty() && !is_present(test.golden);

  Diagnostics about_reference;
  const Outcome outcome = is_new ? Outcome::no : attempt(about_reference, [&] {
    return compare_product(files, test, done.output, runner.illustrate, verdict);
  });
  if (outcome == Outcome::yes) {
    verdict.status = Verdict::Status::passed;
    return;
  }
  if (outcome == Outcome::no && !is_new) look_into(runner, test, done, verdict);
  if (is_new) verdict.text = "there is no golden yet: " + report::escape_line(test.golden) + "\n";
  // An output that could not be compared even with itself would be no good as a golden.
  judgement.stale =
      !test.golden.empty() && attempt(done.diagnostics, [&] {
                                check_product(files, test, done.output, runner.illustrate, verdict);
                                return Outcome::yes;
                              }) == Outcome::yes;
  if (judgement.stale || test.golden.empty()) done.diagnostics.merge(about_reference);
}

/// A command that misses a budget or an expectation still gives its whole output, which shows what
/// changed. Such an output never passes, and is never accepted.
void explain_miss(const CaseRunner& runner, const Case& test, const CaseRun& done,
                  Verdict& verdict) {
  StringWriter unused;
  Files files = runner.files.fork_read_only(unused);
  Diagnostics about_reference;  // The miss comes first, so these wait until it is mended.
  const Outcome outcome = attempt(about_reference, [&] {
    return compare_product(files, test, done.output, runner.illustrate, verdict);
  });
  if (outcome == Outcome::no) look_into(runner, test, done, verdict);
}

}  // namespace

CaseRun CaseRunner::run(const Case& test, std::vector<std::string> more_flags) const {
  using Run = CaseEntry::Run;
  const Run command = test.entry->run;
  if (command == Run::preview) more_flags.insert(more_flags.end(), {"-o", "-"});
  if (one_thread && command != Run::tiles && command != Run::validate && command != Run::record &&
      !gives_flag(test, "--threads")) {
    more_flags.insert(more_flags.end(), {"--threads", "1"});
  }
  std::vector<std::string> words = test.command;
  // Ours go before the case's own, whose last flag might take the next word as its value.
  words.insert(words.end() - std::ssize(test.entry->args), more_flags.begin(), more_flags.end());

  CaseRun done;
  CappedWriter output(done.output);
  StringWriter notes;
  Progress silent;
  Files own = files.fork_read_only(output);
  Context context{own, done.diagnostics, notes, silent};
  done.outcome = attempt(done.diagnostics, [&] {
    done.job = command_line.parse(words);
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
  } else if (done.outcome == Outcome::yes) {
    judge_product(*this, test, done, judgement);
  } else if (done.outcome == Outcome::no && !done.output.empty()) {
    explain_miss(*this, test, done, verdict);
  }
  verdict.diagnostics = done.diagnostics.sorted();
  if (!verdict.failed()) return judgement;

  std::vector<std::string> words = test.command;
  if (test.product == Product::picture) words.insert(words.end(), {"-o", "actual.png"});
  verdict.rerun = shell_command(words);
  if (test.entry->run == CaseEntry::Run::tiles && done.outcome == Outcome::no) {
    std::replace(words.begin(), words.end(), std::string("--check"), std::string("--in-place"));
    verdict.accept = shell_command(words);
    look_into(*this, test, done, verdict);
  }
  if (annotate && is_validate && done.outcome == Outcome::no && !gives_flag(test, "--format") &&
      !gives_flag(test, "--json")) {
    verdict.annotations = annotations_in(run(test, {"--format", "github"}).output);
  }
  return judgement;
}

}  // namespace sortie::suite
