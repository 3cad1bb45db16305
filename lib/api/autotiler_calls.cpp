#include <fmt/core.h>

#include <algorithm>

#include "api/handles.hpp"
#include "api/loading.hpp"
#include "load/kinds/kind.hpp"
#include "load/level/autotile_config.hpp"
#include "load/level/codes.hpp"
#include "runtime/level/autotiler.hpp"

namespace sortie::api {
namespace {

/// A game may dig any shape, so a tile that is missing must show when the file is opened.
void require_every_mask(const level::AutotileRule& rule, Span where) {
  for (int mask = 0; mask < level::kMaskCount; ++mask) {
    if (!level::is_mask(rule.layout->kind, mask) || !rule.table[mask].empty()) continue;
    fail(code::kUnknownMask, where, fmt::format("this terrain has no tile for mask {}", mask),
         "a game can come to need any: add it to `tiles`, or allow `fallback`");
  }
}

level::AutotileConfig read_tileset(const char* path, std::uint32_t terrain,
                                   const sortie_options& options) {
  const PlayOptions play = play_options_of(options);
  level::AutotileConfig config;
  load_through(options, path, [&](const std::string& name, Context& context) {
    const Input input = read_input(name, "tileset", play.sets, context);
    config = level::load_autotile_config(input.root, context.diagnostics);
    context.diagnostics.stop_on_errors();
    if (terrain >= config.rules.size()) {
      fail_file(
          code::kUsage, name,
          fmt::format("there is no terrain {}: the file has {}", terrain, config.rules.size()),
          "they count from 0");
    }
    require_every_mask(config.rules[terrain], input.root["terrains"].at(terrain).span());
  });
  config.seed = play.seed.value_or(config.seed);
  return config;
}

/// What a `sortie_autotiler` stands for.
class OpenAutotiler {
 public:
  OpenAutotiler(level::AutotileConfig config, std::uint32_t terrain)
      : config_(std::move(config)),
        rule_(config_.rules[terrain]),
        autotiler_(rule_.table, rule_.layout->kind, config_.offset, config_.seed),
        terrain_{config_.physical.text.c_str(), rule_.visual.text.c_str(), config_.shift_of(rule_),
                 rule_.source.value_or(-1), static_cast<std::uint32_t>(config_.rules.size())} {}

  [[nodiscard]] const sortie_terrain* terrain() const { return &terrain_; }

  [[nodiscard]] bool is_solid(std::int32_t number, level::Point atlas) const {
    return rule_.solid.empty() ||
           std::ranges::any_of(rule_.solid, [&](const level::TileName& name) {
             return name.atlas ? *name.atlas == atlas : name.number == number;
           });
  }

  const sortie_tile_changes* edit(void (level::Autotiler::*change)(level::Point),
                                  level::Point cell) {
    if (std::min(cell.x, cell.y) < -level::kMaxCoordinate ||
        std::max(cell.x, cell.y) > level::kMaxCoordinate) {
      refuse(SORTIE_BAD_ARGUMENT, "a cell's coordinates must be from -1e9 to 1e9");
    }
    (autotiler_.*change)(cell);
    std::size_t row = 0;
    for (const level::Point at : autotiler_.changed()) {
      const auto found = autotiler_.tiles().find(at);
      const level::Tile tile =
          found == autotiler_.tiles().end() ? level::Tile{.atlas = {-1, -1}} : found->second;
      x_.at(row) = at.x;
      y_[row] = at.y;
      atlas_x_[row] = tile.atlas.x;
      atlas_y_[row] = tile.atlas.y;
      alternative_[row++] = tile.alt;
    }
    changes_ = {row, x_.data(), y_.data(), atlas_x_.data(), atlas_y_.data(), alternative_.data()};
    return &changes_;
  }

 private:
  level::AutotileConfig config_;  ///< Its spans point into files that have gone.
  const level::AutotileRule& rule_;
  level::Autotiler autotiler_;
  sortie_terrain terrain_;
  /// An edit changes at most a cell and its neighbours.
  std::array<std::int32_t, level::kNeighbours.size() + 1> x_{}, y_{}, atlas_x_{}, atlas_y_{},
      alternative_{};
  sortie_tile_changes changes_{};
};

using Autotilers = Handles<sortie_autotiler, OpenAutotiler>;

}  // namespace
}  // namespace sortie::api

using namespace sortie::api;

sortie_autotiler* sortie_autotiler_open(const char* path, uint32_t terrain,
                                        const sortie_options* options) {
  return result_of([&] {
    return Autotilers::add(std::make_shared<OpenAutotiler>(
        read_tileset(path, terrain, checked_options(options)), terrain));
  });
}

void sortie_autotiler_close(sortie_autotiler* autotiler) {
  status_of([&] { Autotilers::close(autotiler); });
}

const sortie_terrain* sortie_autotiler_get_terrain(const sortie_autotiler* autotiler) {
  return result_of([&] { return Autotilers::find(autotiler)->terrain(); });
}

int sortie_autotiler_test_solid(const sortie_autotiler* autotiler, int32_t number, int32_t atlas_x,
                                int32_t atlas_y, int* solid) {
  return status_of([&] {
    *required(solid, "the place for the answer") =
        Autotilers::find(autotiler)->is_solid(number, {atlas_x, atlas_y}) ? 1 : 0;
  });
}

const sortie_tile_changes* sortie_autotiler_place(sortie_autotiler* autotiler, int32_t x,
                                                  int32_t y) {
  return result_of([&] {
    return Autotilers::find(autotiler)->edit(&sortie::level::Autotiler::place, {x, y});
  });
}

const sortie_tile_changes* sortie_autotiler_erase(sortie_autotiler* autotiler, int32_t x,
                                                  int32_t y) {
  return result_of([&] {
    return Autotilers::find(autotiler)->edit(&sortie::level::Autotiler::erase, {x, y});
  });
}
