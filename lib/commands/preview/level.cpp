#include "commands/preview/level.hpp"

#include "formats/files/paths.hpp"
#include "formats/image/png.hpp"
#include "load/level/format.hpp"
#include "load/level/walls/walls.hpp"
#include "render/level/overlays.hpp"

namespace sortie {

bool is_level(const Input& input) {
  return extension_of(input.path) == ".tscn" || require_kind(input).name == "level";
}

void refuse_level_flags(const PreviewJob& job) {
  if (job.layers.empty() && job.level.empty() && !job.walls && !job.seams) return;
  fail_usage("--layer, --level, --walls and --seams are for a level");
}

void write_level_picture(const PreviewJob& job, const Input& input, const std::string& path,
                         Context& context) {
  const preview::PictureOptions& picture = job.picture;
  const bool plays = picture.tick || picture.from || picture.to || picture.verse ||
                     job.play.ticks || job.play.seed || !job.play.bullet_flag.empty() ||
                     !job.only.empty();
  // A gallery of pages has a still picture of each file.
  const bool is_still = job.mode.value_or(PreviewMode::snapshot) == PreviewMode::snapshot ||
                        (job.mode == PreviewMode::page && extension_of(path) == ".png");
  if (plays || !is_still || extension_of(path) == ".gif" || extension_of(path) == ".html") {
    fail_usage("a level is drawn as one still picture, and is not played",
               "it takes --scale, --layer, --level, --bare, --walls and --seams");
  }
  context.diagnostics.stop_on_errors();
  const auto level =
      level::open_level(
          {context.files, context.diagnostics, *input.source, input.root, {.level = job.level}})
          .level;
  level::LevelPictureOptions options{
      .layers = job.layers, .bare = picture.bare, .notes = &context.notes};
  if (job.has_scale) options.scale = picture.scale;
  if (job.walls) options.overlays = level::wall_overlays(level::level_walls(level, {job.layers}));
  if (job.seams) options.overlays.push_back(level::seam_overlay(level, job.layers));
  context.files.write(path, canvas::encode_png(level::level_picture(level, options, context.files,
                                                                    context.diagnostics)));
}

}  // namespace sortie
