#include "commands/dodge/dodge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/stage/run.hpp"
#include "commands/dodge/report.hpp"
#include "commands/png_name.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/image/png.hpp"
#include "load/failures.hpp"
#include "load/kinds/models.hpp"
#include "os/platform.hpp"
#include "render/preview/plots/dodge_plot.hpp"

namespace sortie {
namespace {

void check_dodge_flags(const DodgeJob& job) {
  if (!job.play.player_track.empty()) {
    fail_usage("dodge finds the player's path, so it takes no --player-track",
               "to check a path of your own, use `sortie sim --player-track CSV --summary`");
  }
  if (!job.seeds.empty() && job.play.seed)
    fail_usage("--seed and --seeds cannot be given together");
  if (!job.seeds.empty() && !job.track.empty()) {
    fail_usage("a track holds for one seed", "give --seed N in place of --seeds");
  }
  if (job.track == "-" || job.plot == "-") {
    fail_usage("the answer goes to standard output", "give --track and --plot a file's name");
  }
  require_png_name("--plot", job.plot);
}

/// How long the bullets that a phase leaves are followed, where nothing else comes after it.
constexpr double kAftermathSeconds = 5;

/// The question that one planned run asks.
dodge::Question dodge_question(const DodgeJob& job, const DifficultyPlan& plan,
                               const stage::PlannedRun& run) {
  const std::shared_ptr<stage::Model> model = model_for(*plan.model, run);
  dodge::Question question{model, job.clearance, job.effort};
  const auto leaves_bullets_at_the_end = [&](const stage::VerseSpan& span) {
    return span.end == run.ticks && span.phase != stage::kNone &&
           !model->phases[span.phase].clears_bullets;
  };
  if (run.ticks > plan.model->ticks && std::ranges::any_of(run.verses, leaves_bullets_at_the_end))
    model->ticks += std::llround(kAftermathSeconds * model->tick_rate);
  if (run.skipped_phases > 0) question.safe_until = run.verses.front().start;
  if (!job.verse) return question;

  // A verse answers for its bullets until the next one starts.
  const auto verse = std::ranges::find(run.verses, *job.verse, &stage::VerseSpan::id);
  const auto next = std::ranges::lower_bound(verse + 1, run.verses.end(), verse->end, {},
                                             &stage::VerseSpan::start);
  question.safe_until = verse->start;
  if (next != run.verses.end()) model->ticks = next->start;
  return question;
}

DodgeFinding describe_answer(const DodgeJob& job, const dodge::Question& question,
                             const dodge::Answer& answer) {
  const std::int64_t ticks = question.model->ticks;
  DodgeFinding finding{question.model->seed, ticks, answer.verdict, std::ssize(answer.path) - 2};
  finding.first_tick = question.safe_until + 1;
  if (answer.verdict == dodge::Verdict::impossible) finding.trap_tick = answer.trap.tick;
  finding.played_until = answer.played_until;
  finding.best_clearance = answer.best_clearance;
  if (answer.played_until) finding.survived = 0;
  if (answer.verdict != dodge::Verdict::dodgeable) return finding;
  finding.survived = ticks;
  const bool in_detail = job.json || !job.plot.empty();
  if (in_detail || job.seeds.empty()) finding.graze = dodge::closest_graze(question, answer.path);
  if (in_detail) finding.safe_spot = dodge::find_safe_spot(question);
  return finding;
}

std::string draw_answer(const dodge::Question& question, const dodge::Answer& answer,
                        const DodgeFinding& finding, const Files& files, Progress& progress) {
  const auto model = std::make_shared<stage::Model>(*question.model);
  if (answer.verdict == dodge::Verdict::impossible) model->player.radius += question.clearance;
  const std::unique_ptr<Run> run = stage::make_run(model, files, answer.path);
  if (answer.verdict == dodge::Verdict::impossible) {
    const dodge::Trap& trap = answer.trap;
    return canvas::encode_png(preview::trap_plot(
        *run, {trap.tick, trap.refuge, trap.earlier, trap.earlier_tick}, progress));
  }
  preview::Route route{.path = answer.path,
                       .survives = answer.verdict == dodge::Verdict::dodgeable,
                       .safe_spot = finding.safe_spot};
  if (finding.graze) {
    route.tightest_tick = finding.graze->tick;
    route.clearance = finding.graze->clearance;
  }
  return canvas::encode_png(preview::route_plot(*run, route, progress));
}

/// One question with its answer, kept for the track and the plot.
struct Decided {
  DifficultyPlan plan;
  stage::PlannedRun run;
  dodge::Question question;
  dodge::Answer answer;
};

/// Adds what a finding owes to its run: the difficulty, and the phases that it answers for.
void place_finding(const DodgeJob& job, const Decided& decided, DodgeFinding& finding) {
  finding.difficulty = decided.plan.name;
  finding.skips_phases = decided.run.skipped_phases > 0;
  const std::int64_t end = finding.trap_tick.value_or(finding.survived + 1);
  const bool passes = finding.verdict == dodge::Verdict::dodgeable;
  for (const stage::VerseSpan& span : decided.run.verses) {
    if (span.phase == stage::kNone || job.verse.value_or(span.id) != span.id) continue;
    (passes || span.start < end ? finding.phases : finding.later_phases).push_back(span.id);
  }
  const stage::VerseSpan* verse = decided.run.verse_at(end);
  if (!passes && verse != nullptr) finding.verse = verse->id;
}

/// Asks about every run of every difficulty and seed. Gives the first with the worst verdict.
Decided decide_all(const DodgeJob& job, const Input& file, DodgeReport& report, Context& context) {
  Workers workers(os::thread_count(job.play.threads));
  PlayOptions options = job.play;
  options.hold_fire = true;
  std::optional<Decided> worst;
  for (std::size_t seed = 0; seed < std::max<std::size_t>(job.seeds.size(), 1); ++seed) {
    if (!job.seeds.empty()) options.seed = job.seeds[seed];
    if (seed > 0) context.progress.update("seeds", std::int64_t(seed), std::ssize(job.seeds));
    const auto make_plans = [&](Context& with) {
      return plan_difficulties(file, options, job.speeds, job.verse, Difficulties::all, with);
    };
    std::vector<DodgeFinding>& findings = report.seeds.emplace_back();
    for (const DifficultyPlan& plan :
         seed == 0 ? make_plans(context) : again_without_warnings(context, make_plans)) {
      for (const stage::PlannedRun& run : plan.coverage.runs) {
        Decided decided{plan, run, dodge_question(job, plan, run)};
        decided.answer = dodge::decide(decided.question, workers, context.progress);
        findings.push_back(describe_answer(job, decided.question, decided.answer));
        place_finding(job, decided, findings.back());
        if (!worst || decided.answer.verdict > worst->answer.verdict) worst = std::move(decided);
      }
      if (seed > 0) continue;
      for (const std::string& id : plan.coverage.unreached)
        report.unreached.push_back({id, plan.name});
    }
  }
  return std::move(*worst);
}

}  // namespace

Outcome DodgeJob::run(Context& context) const try {
  check_dodge_flags(*this);
  const Input file = read_input(input, play.kind, play.sets, context);
  // Opened first, so that a bad path fails before a long search and not after it.
  auto track_file = track.empty() ? nullptr : context.files.create(track);
  auto plot_file = plot.empty() ? nullptr : context.files.create(plot);

  DodgeReport report{
      .by_seed = !seeds.empty(), .clearance = clearance, .has_own_ticks = play.ticks.has_value()};
  const auto [plan, planned_run, question, answer] = decide_all(*this, file, report, context);

  const bool dodgeable = answer.verdict == dodge::Verdict::dodgeable;
  if (plot_file) {
    plot_file->write(
        draw_answer(question, answer, report.worst(), context.files, context.progress));
  }
  if (track_file && dodgeable) {
    track_file->write(track_csv(answer.path));
    if (const std::string flags = replay_flags(plan, question.model->ticks, true); !flags.empty())
      context.notes.write(fmt::format("replay the track with --player-track{}\n", flags));
    context.notes.write(replay_caveat(plan, planned_run));
  } else if (track_file) {
    context.notes.write("no path was found, so no track was written\n");
    track_file.reset();
  }
  commit_together(std::array{std::move(track_file), std::move(plot_file)});

  context.files.standard_output().write(json ? dodge_json(report) : dodge_text(report));
  if (answer.verdict != dodge::Verdict::unknown) return dodgeable ? Outcome::yes : Outcome::no;
  context.notes.write(unknown_advice(answer.stop));
  return Outcome::undecided;
} catch (const Failure& failure) {
  throw Error(diagnose(failure, context.files));
}

}  // namespace sortie
