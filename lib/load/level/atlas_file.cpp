#include "load/level/atlas_file.hpp"

#include <fmt/core.h>

#include "formats/image/png.hpp"
#include "formats/source/text.hpp"

namespace sortie::level {

Atlases read_atlases(Files& files, std::span<const std::string> paths, int tile_size,
                     const AutotileConfig& config) {
  if (paths.size() > 1 && paths.size() != config.rules.size()) {
    fail_usage(fmt::format("--atlas is given {} times for {}", paths.size(),
                           counted(std::ssize(config.rules), "terrain")),
               "give it once, or once for each terrain in order");
  }
  Atlases atlases;
  for (const std::string& path : paths) {
    atlases.all.push_back({path, canvas::decode_png(files.read_bytes(path).bytes(), path)});
  }
  if (tile_size > 0) atlases.tile_size = tile_size;
  if (tile_size > 0 || paths.empty()) return atlases;

  const Image& image = atlases.all.front().image;
  const Point sheet = config.rules.front().table.sheet();
  atlases.tile_size = image.width() / sheet.x;
  if (image.width() % sheet.x != 0 || std::int64_t{sheet.y} * atlases.tile_size != image.height()) {
    fail_file(code::kUsage, paths.front(),
              fmt::format("{} by {} pixels is not a sheet of {} by {} square tiles", image.width(),
                          image.height(), sheet.x, sheet.y),
              "give --tile-size, or the --layout that the atlas has");
  }
  return atlases;
}

}  // namespace sortie::level
