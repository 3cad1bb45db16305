#include "commands/dodge/dodge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/stage/playback.hpp"
#include "commands/dodge/report.hpp"
#include "commands/kinds/stage_model.hpp"
#include "commands/png_name.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/platform.hpp"
#include "formats/image/png.hpp"
#include "load/failures.hpp"
#include "render/preview/plots/dodge_plot.hpp"
#include "render/preview/ticks.hpp"

namespace sortie {
namespace {

void check_dodge_flags(const DodgeJob& job) {
  if (!job.play.player_track.empty()) {
    fail_usage("dodge finds the player's path, so it takes no --player-track",
               "to check a path of your own, use `sortie sim --player-track CSV --summary`");
  }
  if (!job.seeds.empty() && job.play.seed)
    fail_usage("--seed and --seeds cannot be given together");
  if (!job.seeds.empty() && !job.witness.empty()) {
    fail_usage("a witness holds for one seed", "give --seed N in place of --seeds");
  }
  if (job.witness == "-" || job.plot == "-") {
    fail_usage("the answer goes to standard output", "give --witness and --plot a file's name");
  }
  require_png_name("--plot", job.plot);
}

dodge::Question dodge_question(const DodgeJob& job, const Input& input,
                               std::optional<std::uint64_t> seed, Context& context) {
  PlayOptions options = job.play;
  options.seed = seed;
  options.hold_fire = true;
  const std::shared_ptr<stage::Model> model = open_with_player(input, options, job.speeds, context);
  dodge::Question question{model, job.clearance, job.effort};
  if (job.verse) {
    const preview::TickRange verse =
        preview::chosen_ticks(*stage::make_playback(model, context.files), {.verse = job.verse});
    question.safe_until = verse.from - 1;
    model->ticks = verse.to;
  }
  return question;
}

DodgeFinding describe_answer(const DodgeJob& job, const dodge::Question& question,
                             const dodge::Answer& answer) {
  const std::int64_t ticks = question.model->ticks;
  DodgeFinding finding{question.model->seed, ticks, answer.verdict, std::ssize(answer.path) - 2};
  finding.first_tick = question.safe_until + 1;
  if (answer.verdict == dodge::Verdict::impossible) finding.trap_tick = answer.trap.tick;
  finding.played_until = answer.played_until;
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
  const std::unique_ptr<Playback> playback = stage::make_playback(model, files, answer.path);
  if (answer.verdict == dodge::Verdict::impossible) {
    const dodge::Trap& trap = answer.trap;
    return canvas::encode_png(preview::trap_plot(
        *playback, {trap.tick, trap.refuge, trap.earlier, trap.earlier_tick}, progress));
  }
  preview::Route route{.path = answer.path,
                       .survives = answer.verdict == dodge::Verdict::dodgeable,
                       .safe_spot = finding.safe_spot};
  if (finding.graze) {
    route.tightest_tick = finding.graze->tick;
    route.clearance = finding.graze->clearance;
  }
  return canvas::encode_png(preview::route_plot(*playback, route, progress));
}

}  // namespace

Outcome DodgeJob::run(Context& context) const try {
  check_dodge_flags(*this);
  const Input file = read_input(input, play.kind, play.sets, context);
  dodge::Question question =
      dodge_question(*this, file, seeds.empty() ? play.seed : seeds.front(), context);
  // Opened first, so that a bad path fails before a long search and not after it.
  auto witness_file = witness.empty() ? nullptr : context.files.create(witness);
  auto plot_file = plot.empty() ? nullptr : context.files.create(plot);

  Workers workers(platform::thread_count(play.threads));
  dodge::Answer answer = dodge::decide(question, workers, context.progress);
  std::vector<DodgeFinding> findings{describe_answer(*this, question, answer)};
  while (findings.size() < seeds.size()) {
    context.progress.update("seeds", std::ssize(findings), std::ssize(seeds));
    Diagnostics repeated;  // The file's warnings were given with the first seed.
    Context again{context.files, repeated, context.notes, context.progress};
    dodge::Question next = dodge_question(*this, file, seeds[findings.size()], again);
    dodge::Answer next_answer = dodge::decide(next, workers, context.progress);
    findings.push_back(describe_answer(*this, next, next_answer));
    if (next_answer.verdict <= answer.verdict) continue;
    question = std::move(next);
    answer = std::move(next_answer);
  }

  const bool dodgeable = answer.verdict == dodge::Verdict::dodgeable;
  if (plot_file) {
    plot_file->write(
        draw_answer(question, answer, worst_finding(findings), context.files, context.progress));
  }
  if (witness_file && dodgeable) {
    witness_file->write(track_csv(answer.path));
    if (question.model->player_is_armed()) {
      context.notes.write(
          "the witness holds fire: replay it with --player-track and --hold-fire\n");
    }
  } else if (witness_file) {
    context.notes.write("there is no witness, so none was written\n");
    witness_file.reset();
  }
  commit_together(std::array{std::move(witness_file), std::move(plot_file)});

  context.files.standard_output().write(json ? dodge_json(findings, !seeds.empty())
                                             : dodge_text(findings, !seeds.empty(), clearance));
  if (answer.verdict != dodge::Verdict::unknown) return dodgeable ? Outcome::yes : Outcome::no;
  context.notes.write(
      answer.is_beyond_proof
          ? "more effort cannot prove it impossible, since the bullets that end every try depend "
            "on the player; --plot shows where, and playtest scores it\n"
          : "a larger --effort may decide it, and --plot shows where the best path ends\n");
  return Outcome::undecided;
} catch (const Failure& failure) {
  throw Error(diagnose(failure, context.files));
}

}  // namespace sortie
