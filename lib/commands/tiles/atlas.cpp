#include <fmt/core.h>

#include "commands/png_name.hpp"
#include "commands/tiles/jobs.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"
#include "formats/image/png.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/tile_set_files.hpp"
#include "project/paths.hpp"
#include "render/level/pieces.hpp"

namespace sortie {

Outcome TilesAtlasJob::run(Context& context) const {
  require_png_name("-o", output);
  if (output == "-" && json) fail_usage("--json and the atlas cannot both go to standard output");
  if (output == "-" && !(tres.empty() && tsx.empty())) {
    fail_usage("--tres and --tsx refer to the atlas by name, so -o must be a file");
  }
  const level::Pieces pieces =
      input.empty()
          ? level::built_in_pieces(16, 0)
          : level::cut_pieces(canvas::decode_png(context.files.read_bytes(input).bytes(), input),
                              order, input);
  const std::vector<level::Seam> seams = level::find_seams(pieces, tolerance);
  for (const level::Seam& seam : seams) {
    context.diagnostics.add(
        diagnose_file(code::kSeam, input, 0,
                      fmt::format("{} meets {} and differs in {}, first at {}", seam.first,
                                  seam.second, counted(seam.pixels, "pixel"), to_text(seam.at))));
  }

  std::vector<std::unique_ptr<Output>> outputs;
  const auto add = [&](const std::string& path, const std::string& bytes) {
    outputs.emplace_back(context.files.create(path))->write(bytes);
  };
  const int size = pieces[0].width();
  add(output, canvas::encode_png(level::bake_atlas(pieces, *layout)));
  if (!tres.empty()) {
    add(tres, level::godot_tile_set_file(*layout, godot_path_from(tres, output), size));
  }
  if (!tsx.empty()) add(tsx, level::tiled_tile_set_file(*layout, path_from(tsx, output), size));
  commit_together(outputs);
  const auto seam_json = [](const level::Seam& seam) {
    return Json{{"first", seam.first},
                {"second", seam.second},
                {"pixels", seam.pixels},
                {"at", {seam.at.x, seam.at.y}}};
  };
  if (json)
    context.files.write(
        "-", json_document({{"tile_size", size}, {"seams", json_list(seams, seam_json)}}));
  return Outcome::yes;
}

}  // namespace sortie
