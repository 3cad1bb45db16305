#include "commands/preview/preview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <set>

#include "commands/open_run.hpp"
#include "commands/preview/gallery.hpp"
#include "commands/preview/level.hpp"
#include "formats/files/paths.hpp"
#include "formats/image/png.hpp"
#include "formats/source/text.hpp"
#include "os/platform.hpp"
#include "render/preview/selection.hpp"
#include "runtime/support/workers.hpp"
#include "trace/stage/names.hpp"

namespace sortie {
namespace {

using preview::PictureOptions;

template <Image (*Draw)(Run&, const PictureOptions&, Progress&)>
void write_as_png(Run& run, const PictureOptions& options, Progress& progress, Writer& out) {
  out.write(canvas::encode_png(Draw(run, options, progress)));
}

struct PreviewModeRow {
  std::string_view name;
  void (*write)(Run&, const PictureOptions&, Progress&, Writer&);
  std::string_view extension = ".png";
  bool has_frames = false;
};

constexpr std::array<PreviewModeRow, 6> kPreviewModes{{
    {"snapshot", write_as_png<preview::snapshot>},
    {"trails", write_as_png<preview::trails>},
    {"sheet", write_as_png<preview::sheet>, ".png", true},
    {"heatmap", write_as_png<preview::heatmap>},
    {"timeline", write_as_png<preview::timeline>},
    {"gif", preview::animation, ".gif", true},
}};

void check_mode_flags(const PreviewModeRow& mode, const PictureOptions& options) {
  if (options.tick && mode.name != "snapshot") {
    fail_usage(fmt::format("--tick is for a snapshot, not for --mode {}", mode.name),
               "choose its ticks with --from and --to");
  }
  if (options.tick && (options.from || options.to)) {
    fail_usage("--tick cannot be given with --from or --to");
  }
  if (options.verse && (options.tick || options.from || options.to)) {
    fail_usage("--verse chooses the ticks", "leave out --tick, --from and --to");
  }
  if ((options.frames || options.every) && !mode.has_frames) {
    fail_usage(fmt::format("{} is for a sheet or a GIF, not for --mode {}",
                           options.frames ? "--frames" : "--every", mode.name),
               "add --mode sheet, or end the output's name in .gif");
  }
}

void write_picture(const PreviewJob& job, const PreviewModeRow& mode, const std::string& input,
                   std::unique_ptr<Run> run, const std::string& path, int threads,
                   Context& context) {
  if (job.names) run->show_names();
  if (!job.only.empty()) {
    run = preview::select_ids(std::move(run), job.only, context.progress);
  }
  PictureOptions options = job.picture;
  options.threads = threads;
  options.file = input == "-" ? "<stdin>" : input;
  const std::unique_ptr<Output> out = context.files.create(path);
  mode.write(*run, options, context.progress, *out);
  out->commit();
}

/// One picture of a gallery.
struct Exhibit {
  std::string input;
  std::optional<OfferedGun> gun;
  GalleryCard card;
  Diagnostics found;
};

/// Names each picture after its file or gun, in a way that is safe and distinct on any system.
void name_pictures(std::vector<Exhibit>& exhibits, bool one_file, std::string_view extension) {
  std::set<std::string> taken;
  for (Exhibit& exhibit : exhibits) {
    std::string stem = exhibit.input == "-" ? "stdin" : stem_of(exhibit.input);
    if (exhibit.gun)
      stem = one_file ? exhibit.gun->id : fmt::format("{}-{}", stem, exhibit.gun->id);
    std::replace_if(
        stem.begin(), stem.end(),
        [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos; },
        '_');
    std::string name = stem;
    for (int copy = 2; !taken.insert(lower_case(name)).second; ++copy) {
      name = fmt::format("{}-{}", stem, copy);
    }
    exhibit.card.title = name;
    exhibit.card.picture = name.append(extension);
  }
}

/// The verses and guns that the file gives a name.
std::vector<std::string> named_contents(const Run& run) {
  std::vector<std::string> names;
  for (const Verse& verse : run.info().verses) {
    if (!verse.name.empty()) names.push_back(stage::verse_name(verse));
  }
  std::set<std::string> guns;
  for (const SpawnSource& spawn_source : run.spawn_sources()) {
    if (spawn_source.is_numbered && spawn_source.name.ends_with('"') &&
        guns.insert(spawn_source.name).second)
      names.push_back(spawn_source.name);
  }
  return names;
}

void draw_exhibit(const PreviewJob& job, const PreviewModeRow& mode, Exhibit& exhibit,
                  Files& shared_files) {
  StringWriter unused;
  Files fork = shared_files.fork(unused);
  Files& files = exhibit.input == "-" ? shared_files : fork;
  Progress silent;
  Context context{files, exhibit.found, unused, silent};
  exhibit.found.follow(job.warnings);
  PlayOptions options = job.play;
  options.threads = 1;
  const Outcome outcome = attempt(exhibit.found, [&] {
    const Input input =
        exhibit.gun ? Input() : read_playable(exhibit.input, options.kind, options.sets, context);
    if (!exhibit.gun && is_level(input)) {
      exhibit.card.wide = true;
      write_level_picture(job, input, job.output + "/" + exhibit.card.picture, context);
      return Outcome::yes;
    }
    std::unique_ptr<Run> whole =
        exhibit.gun ? exhibit.gun->open() : open_run(input, options, context);
    const std::unique_ptr<Run> counted_run = whole->clone();
    const RunInfo& info = whole->info();
    exhibit.card.title = info.title;
    exhibit.card.wide = !info.has_bullets;
    if (exhibit.gun) exhibit.card.name = info.looks.front().label;
    if (!exhibit.gun && info.has_bullets) exhibit.card.contents = named_contents(*whole);
    counted_run->prepare_summary();
    play(*counted_run, {}, silent);
    write_picture(job, mode, exhibit.input, std::move(whole),
                  job.output + "/" + exhibit.card.picture, 1, context);
    exhibit.card.figures = counted_run->summary().figures;
    return Outcome::yes;
  });
  if (outcome != Outcome::yes) exhibit.card.picture.clear();
}

Outcome write_gallery(const PreviewJob& job, const PreviewModeRow& mode, Context& context) {
  std::vector<Exhibit> exhibits;
  for (const std::string& input : job.inputs) {
    if (!job.each_gun) {
      exhibits.push_back({input});
      continue;
    }
    for (OfferedGun& gun : guns_offered(input, job.play, context)) {
      exhibits.push_back({input, std::move(gun)});
    }
  }
  name_pictures(exhibits, job.inputs.size() == 1, mode.extension);

  // Standard input can be read only once, so its text stays with the job's own thread.
  const bool piped = std::count(job.inputs.begin(), job.inputs.end(), "-") > 0;
  std::atomic<std::int64_t> done = 0;
  Workers(piped ? 1 : os::thread_count(job.play.threads))
      .for_each(exhibits.size(), [&](std::size_t index) {
        draw_exhibit(job, mode, exhibits[index], context.files);
        context.progress.update("pictures", ++done, std::ssize(exhibits));
      });

  std::vector<GalleryCard> cards;
  for (Exhibit& exhibit : exhibits) {
    context.diagnostics.merge(exhibit.found);
    cards.push_back(std::move(exhibit.card));
  }
  const auto drawn = std::count_if(cards.begin(), cards.end(),
                                   [](const GalleryCard& card) { return !card.picture.empty(); });
  if (drawn > 0) context.files.write(job.output + "/index.html", gallery_page(cards, mode.name));
  return drawn == std::ssize(cards) ? Outcome::yes : Outcome::failed;
}

}  // namespace

std::vector<std::string_view> preview_mode_names() {
  std::vector<std::string_view> names;
  names.reserve(kPreviewModes.size());
  for (const PreviewModeRow& mode : kPreviewModes) names.push_back(mode.name);
  return names;
}

Outcome PreviewJob::run(Context& context) const {
  if (output.empty()) {
    fail_usage("preview needs -o", "name a .png or a .gif, a folder, or - for standard output");
  }
  const std::string extension = extension_of(output);
  const PreviewModeRow& row = kPreviewModes[static_cast<std::size_t>(
      mode.value_or(extension == ".gif" ? PreviewMode::gif : PreviewMode::snapshot))];
  check_mode_flags(row, picture);

  const bool to_folder = output.ends_with('/') || disk().is_folder(output);
  if (inputs.size() > 1 || each_gun || to_folder) {
    if (output == "-" || (!to_folder && (extension == ".png" || extension == ".gif"))) {
      fail_usage(fmt::format("several pictures need a folder, not {}", in_quotes(output)),
                 "give -o FOLDER, with --mode gif for animations");
    }
    return write_gallery(*this, row, context);
  }
  if (!extension.empty() && extension != row.extension) {
    fail_usage(fmt::format("--mode {} writes a {} file, not a {} file", row.name, row.extension,
                           extension));
  }
  const Input input = read_playable(inputs.front(), play.kind, play.sets, context);
  if (is_level(input)) {
    write_level_picture(*this, input, output, context);
  } else {
    refuse_level_flags(*this);
    write_picture(*this, row, input.path, open_run(input, play, context), output,
                  os::thread_count(play.threads), context);
  }
  return Outcome::yes;
}

}  // namespace sortie
