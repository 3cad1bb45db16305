#include "commands/sweep/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "commands/open_run.hpp"
#include "commands/playtest/score_report.hpp"
#include "commands/png_name.hpp"
#include "commands/sweep/table.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/image/png.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "os/platform.hpp"
#include "render/preview/modes/contact_sheet.hpp"
#include "render/preview/ticks.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::suite {
namespace {

/// Variants played between two writes to the table: enough to keep every thread busy.
constexpr std::size_t kSweepBatch = 512;
constexpr std::size_t kMaxSheetCells = 256;

struct VariantResult {
  bool valid = true;
  Diagnostics diagnostics;
  std::optional<Diagnostic> miss;  ///< The first denied warning, or error of playing.
  std::vector<NamedCell> figures;
  Image picture;
};

/// A variant's file, read with its values set.
struct Variant {
  const Input& input;
  const PlayOptions& play;
  Context& context;

  [[nodiscard]] std::unique_ptr<Run> open() const { return open_run(input, play, context); }
};

void add_bot_figures(const Variant& variant, const BotOptions& bot, VariantResult& result) {
  if (result.figures.empty()) return;  // It did not play to its end.
  // A row is one difficulty, so the bot plays the one that the other columns are about.
  const std::vector<Trial> trials =
      play_trials(variant.input, variant.play, bot, Difficulties::first, variant.context);
  std::ranges::move(flattened(score_columns(trials.front())), std::back_inserter(result.figures));
}

/// The axes with the seeds last, once it is clear that no two flags set one field.
std::vector<Axis> checked_axes(const SweepJob& job) {
  std::vector<Axis> axes = job.varied;
  if (job.seeds) axes.push_back(*job.seeds);
  if (axes.empty())
    fail_usage("there is nothing to sweep", "add --vary PATH=1,2,3 or --seeds 0..9");
  std::set<std::string> fixed;
  for (const std::string& set : job.play.sets) fixed.insert(set.substr(0, set.find('=')));
  if (job.play.seed) fixed.insert("seed");
  if (job.play.ticks) fixed.insert("ticks");
  if (job.play.rank) fixed.insert("rank");
  if (!job.play.difficulty.empty()) fixed.insert("difficulty");
  for (const Axis& axis : axes) {
    if (!fixed.insert(axis.path).second) {
      fail_usage(in_quotes(axis.path) + " is set by two flags, so one would have no effect");
    }
  }
  return axes;
}

/// `seed`, `ticks` and `rank` go in as their flags do, which a BulletML file takes too.
void vary(PlayOptions& play, const std::string& path, std::string_view value) {
  const auto require = [&](double max, bool whole) {
    const std::optional<double> number = parse_number(value);
    if (!number || *number < 0 || *number > max || (whole && !parse_integer(value))) {
      fail_usage(fmt::format("{} takes {} from 0 to {:.0f}, not {}", path,
                             whole ? "whole numbers" : "numbers", max, in_quotes(value)));
    }
    return *number;
  };
  if (path == "seed") {
    play.seed = static_cast<std::uint64_t>(require(limits::kSeed, true));
  } else if (path == "ticks") {
    play.ticks = static_cast<std::int64_t>(require(limits::kTicks, true));
  } else if (path == "difficulty") {
    play.difficulty = value;
    play.bullet_flag = "--difficulty";
  } else if (path == "rank") {
    play.rank = require(1, false);
    play.bullet_flag = "--rank";
  } else {
    play.sets.push_back(path + "=" + std::string(value));
  }
}

class SweepRun {
 public:
  SweepRun(const SweepJob& job, Context& context)
      : job_(job), context_(context), axes_(checked_axes(job)), table_(job.json) {
    const std::int64_t count = count_variants(axes_);
    for (std::int64_t variant = 0; variant < count; ++variant) {
      if (job.shard.count == 1 || job.shard.holds(label(variant))) variants_.push_back(variant);
    }
    if (!job.sheet.empty() && (variants_.empty() || variants_.size() > kMaxSheetCells)) {
      fail_usage(fmt::format("a sheet shows from 1 to {} variants, not {}", kMaxSheetCells,
                             with_commas(std::ssize(variants_))));
    }
  }

  Outcome run() {
    if (!survey()) return Outcome::failed;
    // Opened first, so that a bad path fails before a long sweep and not after it.
    auto csv = context_.files.create(job_.output);
    auto sheet = job_.sheet.empty() ? nullptr : context_.files.create(job_.sheet);
    Workers workers(os::thread_count(job_.play.threads));
    for (std::size_t begin = 0; begin < variants_.size(); begin += kSweepBatch) {
      std::vector<VariantResult> batch(std::min(kSweepBatch, variants_.size() - begin));
      workers.for_each(batch.size(), [&](std::size_t index) {
        batch[index] =
            visit(variants_[begin + index], [&](const Variant& variant, VariantResult& result) {
              play_variant(*variant.open(), result);
              if (job_.playtests) add_bot_figures(variant, job_.bot, result);
            });
        context_.progress.update("variants", static_cast<std::int64_t>(begin + index),
                                 std::ssize(variants_));
      });
      for (std::size_t index = 0; index < batch.size(); ++index) {
        if (!record(variants_[begin + index], batch[index])) return Outcome::failed;
      }
    }
    if (sheet)
      sheet->write(canvas::encode_png(preview::contact_sheet(pictures_, title_, job_.input)));
    table_.write(*csv);
    commit_together(std::array{std::move(csv), std::move(sheet)});
    if (missed_ == 0) return Outcome::yes;
    context_.notes.write(fmt::format("{} of {} failed a check; the first is {}\n",
                                     with_commas(missed_),
                                     counted(std::ssize(variants_), "variant"), first_missed_));
    return Outcome::no;
  }

 private:
  [[nodiscard]] std::string label(std::int64_t variant) const {
    std::string text;
    const std::vector<std::string_view> values = variant_values(axes_, variant);
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      text += fmt::format("{}{}={}", axis == 0 ? "" : " ", axes_[axis].path, values[axis]);
    }
    return text;
  }

  /// Reads a variant for `work`. If either throws, the variant is not valid.
  VariantResult visit(std::int64_t variant,
                      const std::function<void(const Variant&, VariantResult&)>& work) const {
    VariantResult result;
    result.diagnostics.follow(job_.warnings);
    StringWriter unused;
    Progress silent;
    Files files = context_.files.fork_read_only(unused);
    Context own{files, result.diagnostics, unused, silent};
    const Outcome outcome = attempt(result.diagnostics, [&] {
      const PlayOptions play = options_of(variant);
      const Input input = read_playable(job_.input, play.kind, play.sets, own);
      work({input, play, own}, result);
      return Outcome::yes;
    });
    result.valid = outcome == Outcome::yes;
    return result;
  }

  [[nodiscard]] PlayOptions options_of(std::int64_t variant) const {
    PlayOptions play = job_.play;
    // Threads that have no variant of their own help inside the variants.
    play.threads = std::max(os::thread_count(play.threads) / std::max(int(variants_.size()), 1), 1);
    const std::vector<std::string_view> values = variant_values(axes_, variant);
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      vary(play, axes_[axis].path, values[axis]);
    }
    return play;
  }

  /// The first variant of the whole sweep gives its size, and every shard the same header.
  bool survey() {
    const VariantResult first = visit(0, [&](const Variant& variant, VariantResult& result) {
      const std::unique_ptr<Run> run = variant.open();
      refuse_too_large(*run);
      title_ = run->info().title;
      run->prepare_summary();
      result.figures = figures_of(*run);
      BotOptions once = job_.bot;
      once.runs = 1;
      if (job_.playtests) add_bot_figures(variant, once, result);
    });
    for (const Diagnostic& each : first.diagnostics.sorted()) {
      // A denied warning is reported with the first variant that it fails.
      if (!first.valid || each.severity == Severity::warning) context_.diagnostics.add(each);
    }
    table_.add_columns(cells(0, first));
    return first.valid;
  }

  [[nodiscard]] std::vector<NamedCell> figures_of(const Run& run) const {
    const std::optional<std::string>& verse = job_.bot.verse;
    if (verse) preview::verse_ticks(run, *verse);  // Throws if the run has no such verse.
    return flattened(verse ? verse_summary(run.summary(), *verse) : run.summary());
  }

  void refuse_too_large(Run& first) const {
    const double work = static_cast<double>(variants_.size()) *
                        static_cast<double>(std::max<std::int64_t>(first.last_tick(), 1)) *
                        static_cast<double>(std::max<std::int64_t>(first.census().things, 1));
    if (work > static_cast<double>(job_.play.max_work)) {
      fail_file(code::kLimit, job_.input,
                fmt::format("{} of {} are past the --max-work limit of {}",
                            counted(std::ssize(variants_), "variant"),
                            counted(first.last_tick(), "tick"), with_commas(job_.play.max_work)),
                "sweep less, or raise the limit");
    }
    if (job_.sheet.empty()) return;
    // Laying out a sheet of such pictures refuses one that is too large.
    const Image picture = draw(*first.clone());
    preview::ContactSheet({.cells = std::ssize(variants_),
                           .cell_width = picture.width(),
                           .cell_height = picture.height(),
                           .file = job_.input})
        .take();
  }

  void play_variant(Run& run, VariantResult& result) const {
    Progress silent;
    const std::unique_ptr<Run> for_picture = job_.sheet.empty() ? nullptr : run.clone();
    // A copy, since a miss must not stop the bot from playing the same variant.
    Diagnostics found = result.diagnostics;
    const Outcome played = attempt(found, [&] {
      run.prepare_summary();
      play(run, {}, silent);
      run.judge(found);
      result.figures = figures_of(run);
      return Outcome::yes;
    });
    for (const Diagnostic& diagnostic : found.sorted()) {
      if (diagnostic.severity != Severity::error) continue;
      result.miss = diagnostic;
      break;
    }
    if (for_picture && played == Outcome::yes) result.picture = draw(*for_picture);
  }

  Image draw(Run& run) const {
    const bool still = run.info().has_bullets || job_.picture.tick;
    preview::PictureOptions options = job_.picture;
    options.file = job_.input;
    options.verse = job_.bot.verse;
    Progress silent;
    return (still ? preview::snapshot : preview::trails)(run, options, silent);
  }

  [[nodiscard]] std::vector<NamedCell> cells(std::int64_t variant,
                                             const VariantResult& result) const {
    std::vector<NamedCell> row{{"variant", std::to_string(variant + 1)}};
    const std::vector<std::string_view> values = variant_values(axes_, variant);
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      row.push_back({axes_[axis].path, std::string(values[axis])});
    }
    row.push_back({"outcome", std::string(result.miss ? result.miss->code->name : "ok"), true});
    row.insert(row.end(), result.figures.begin(), result.figures.end());
    return row;
  }

  /// A caption has room for a path's last step only.
  [[nodiscard]] std::string caption(std::int64_t variant) const {
    std::string text;
    const std::vector<std::string_view> values = variant_values(axes_, variant);
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      const std::string& path = axes_[axis].path;
      text += fmt::format("{}{} = {}", axis == 0 ? "" : "\n", path.substr(path.rfind('.') + 1),
                          values[axis]);
    }
    return text;
  }

  bool record(std::int64_t variant, VariantResult& result) {
    if (!result.valid) {
      context_.diagnostics.merge(result.diagnostics);
      context_.notes.write("the sweep stopped at " + report::escape_line(label(variant)) + "\n");
      return false;
    }
    if (result.miss && missed_++ == 0) {
      context_.diagnostics.add(*result.miss);
      first_missed_ = report::escape_line(label(variant));
    }
    table_.add_row(cells(variant, result));
    if (!job_.sheet.empty()) pictures_.push_back({std::move(result.picture), caption(variant)});
    return true;
  }

  const SweepJob& job_;
  Context& context_;
  std::vector<Axis> axes_;
  std::vector<std::int64_t> variants_;  ///< Those of this shard.
  SweepTable table_;
  std::string title_;
  std::vector<preview::Captioned> pictures_;
  std::int64_t missed_ = 0;
  std::string first_missed_;
};

}  // namespace

Outcome SweepJob::run(Context& context) const {
  if (sheet == "-" && output == "-")
    fail_usage("the sheet and the table cannot both go to standard output");
  if (sheet.empty() && (picture.tick || picture.scale != 1))
    fail_usage("--tick and --scale are for --sheet");
  if (picture.tick && bot.verse) fail_usage("--verse chooses the ticks", "leave out --tick");
  if (!playtests && !bot_flag.empty()) fail_usage(bot_flag + " is for --playtest");
  require_png_name("--sheet", sheet);
  context.files.read_bytes(input);  // For the variants to share.
  return SweepRun(*this, context).run();
}

}  // namespace sortie::suite
