#include "commands/preview/preview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <set>

#include "commands/open_run.hpp"
#include "commands/page/page.hpp"
#include "commands/portable_name.hpp"
#include "commands/preview/gallery.hpp"
#include "commands/preview/level.hpp"
#include "commands/preview/watch.hpp"
#include "formats/files/file_streams.hpp"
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
  bool is_page = false;  ///< `write` draws only its picture in a gallery.
};

constexpr std::array<PreviewModeRow, 7> kPreviewModes{{
    {"snapshot", write_as_png<preview::snapshot>},
    {"trails", write_as_png<preview::trails>},
    {"sheet", write_as_png<preview::sheet>, ".png", true},
    {"heatmap", write_as_png<preview::heatmap>},
    {"timeline", write_as_png<preview::timeline>},
    {"gif", preview::animation, ".gif", true},
    {"page", write_as_png<preview::snapshot>, ".html", false, true},
}};

void check_mode_flags(const PreviewModeRow& mode, const PictureOptions& options) {
  if (options.tick && mode.name != "snapshot" && !mode.is_page) {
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

void write_page(const PreviewJob& job, page::Subject subject, const std::string& path,
                const page::WatchLink& link, Context& context) {
  if (job.names) subject.run->show_names();
  context.files.write(path,
                      page::page_of(std::move(subject), {job.picture, job.only, link}, context));
}

/// One picture of a gallery.
struct Exhibit {
  std::string input;
  std::optional<OfferedGun> gun;
  GalleryCard card;
  Diagnostics found;
};

/// Names each picture after its file or gun, in a way that is safe and distinct on any system.
void name_pictures(std::vector<Exhibit>& exhibits, bool one_file, const PreviewModeRow& mode) {
  std::set<std::string> taken;
  if (mode.is_page) taken.insert("index");
  for (Exhibit& exhibit : exhibits) {
    std::string stem = exhibit.input == "-" ? "stdin" : stem_of(exhibit.input);
    if (exhibit.gun)
      stem = one_file ? exhibit.gun->id : fmt::format("{}-{}", stem, exhibit.gun->id);
    stem = portable_name(stem);
    std::string name = stem;
    for (int copy = 2; !taken.insert(lower_case(name)).second; ++copy) {
      name = fmt::format("{}-{}", stem, copy);
    }
    exhibit.card.title = name;
    exhibit.card.picture = name.append(mode.is_page ? ".png" : mode.extension);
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

void draw_exhibit(const PreviewJob& job, const PreviewModeRow& mode, const page::WatchLink& link,
                  Exhibit& exhibit, Files& shared_files) {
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
    page::Subject subject = exhibit.gun ? page::Subject{exhibit.gun->open(), exhibit.input}
                                        : page::open_subject(input, options, context);
    std::unique_ptr<Run> whole = subject.run->clone();
    if (mode.is_page) {
      exhibit.card.page = exhibit.card.title + ".html";
      write_page(job, std::move(subject), job.output + "/" + exhibit.card.page, link, context);
    }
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

Outcome write_gallery(const PreviewJob& job, const PreviewModeRow& mode,
                      const page::WatchLink& link, Context& context) {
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
  name_pictures(exhibits, job.inputs.size() == 1, mode);

  // Standard input can be read only once, so its text stays with the job's own thread.
  const bool piped = std::count(job.inputs.begin(), job.inputs.end(), "-") > 0;
  std::atomic<std::int64_t> done = 0;
  Workers(piped ? 1 : os::thread_count(job.play.threads))
      .for_each(exhibits.size(), [&](std::size_t index) {
        draw_exhibit(job, mode, link, exhibits[index], context.files);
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

Outcome write_single(const PreviewJob& job, const PreviewModeRow& mode, const page::WatchLink& link,
                     Context& context) {
  const Input input = read_playable(job.inputs.front(), job.play.kind, job.play.sets, context);
  if (is_level(input)) {
    write_level_picture(job, input, job.output, context);
    return Outcome::yes;
  }
  refuse_level_flags(job);
  if (mode.is_page) {
    write_page(job, page::open_subject(input, job.play, context), job.output, link, context);
  } else {
    write_picture(job, mode, input.path, open_run(input, job.play, context), job.output,
                  os::thread_count(job.play.threads), context);
  }
  return Outcome::yes;
}

void check_output(const PreviewJob& job, const PreviewModeRow& mode, bool is_gallery) {
  const std::string extension = extension_of(job.output);
  const bool is_folder = job.output.ends_with('/') || disk().is_folder(job.output);
  const bool is_file =
      extension == ".png" || extension == ".gif" || (extension == ".html" && mode.is_page);
  if (is_gallery && (job.output == "-" || (!is_folder && is_file))) {
    fail_usage(fmt::format("several pictures need a folder, not {}", in_quotes(job.output)),
               "give -o FOLDER, with --mode gif for animations or --mode page for pages");
  }
  if (!is_gallery && !extension.empty() && extension != mode.extension) {
    fail_usage(fmt::format("--mode {} writes a {} file, not a {} file", mode.name, mode.extension,
                           extension));
  }
  if (!is_gallery && mode.is_page && (job.has_scale || job.picture.bare))
    fail_usage("--scale and --bare are for a picture, not for a page", "a page can be zoomed");
  const auto is_stream = [](const std::string& path) {
    return path == "-" || is_special_file(path);
  };
  if (job.watch && ((!is_gallery && is_stream(job.output)) ||
                    std::ranges::any_of(job.inputs, is_stream) || job.play.player_track == "-"))
    fail_usage("--watch needs files, not standard input or output");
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
    fail_usage("preview needs -o",
               "name a .png, a .gif or a .html file, a folder, or - for standard output");
  }
  const bool is_folder = output.ends_with('/') || disk().is_folder(output);
  const std::string extension = extension_of(output);
  const PreviewMode usual = extension == ".gif"                  ? PreviewMode::gif
                            : extension == ".html" && !is_folder ? PreviewMode::page
                                                                 : PreviewMode::snapshot;
  const PreviewModeRow& row = kPreviewModes[static_cast<std::size_t>(mode.value_or(usual))];
  const bool is_gallery = inputs.size() > 1 || each_gun || is_folder;
  check_mode_flags(row, picture);
  check_output(*this, row, is_gallery);

  const auto write = is_gallery ? write_gallery : write_single;
  if (!watch) return write(*this, row, {}, context);
  sortie::watch({output, row.is_page, is_gallery, warnings,
                 [&](Context& own, const page::WatchLink& link) { write(*this, row, link, own); }},
                context);
}

}  // namespace sortie
