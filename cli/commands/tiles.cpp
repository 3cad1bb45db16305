#include <algorithm>

#include "command.hpp"
#include "commands/tiles/jobs.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {
namespace {

constexpr std::int64_t kLargestTile = 2048;

std::string level_help() {
  return "A level: " + level::extensions_read() + "; - is standard input";
}

level::TileName tile_name_value(const std::string& text) {
  if (const auto name = level::parse_tile_name(text)) return *name;
  fail_usage("expected U,V or a tile's number, not " + in_quotes(text));
}

level::PieceOrder piece_order_value(const std::string& text) {
  const std::vector<std::string_view> names = split(text, ',');
  level::PieceOrder order{};
  for (std::size_t i = 0; i < order.size() && names.size() == order.size(); ++i) {
    order[i] = static_cast<int>(
        std::find_if(level::kPieceNames.begin(), level::kPieceNames.end(),
                     [&](std::string_view name) { return same_word(name, trimmed(names[i])); }) -
        level::kPieceNames.begin());
  }
  constexpr level::PieceOrder kEach{0, 1, 2, 3, 4};
  if (std::is_permutation(order.begin(), order.end(), kEach.begin())) return order;
  fail_usage("expected corner, diagonal, side, inner and full, once each, with commas between");
}

void add_layout_flag(Flags& flags, const level::Layout*& layout) {
  flags.choice("--layout", "LAYOUT", "Where each mask's tile is in the atlas (default five)",
               level::kLayoutNames, [&layout](std::size_t i) { layout = &level::layouts()[i]; });
}

/// For a build, `--layout` also names the other ways of tiling.
void offer_tiling_methods(Flags& flags, TilesBuildJob& job) {
  Flag& layout = *std::ranges::find(flags.all(), "--layout", &Flag::names);
  static const auto kNames = [] {
    std::vector<std::string_view> names(level::kLayoutNames.begin(), level::kLayoutNames.end());
    for (const TilingMethod& method : tiling_methods().subspan(1)) names.push_back(method.layout);
    return names;
  }();
  layout =
      Flags().choice(layout.names, layout.value_name, layout.help, kNames, [&job](std::size_t i) {
        const std::size_t tables = level::layouts().size();
        job.method = &tiling_methods()[i < tables ? 0 : i - tables + 1];
        if (i < tables) job.tiling.layout = &level::layouts()[i];
      });
  flags.text("--terrain", "NAME", "With --layout terrain, what --place or --into paints",
             job.terrain);
  flags.toggle("--extend-edges", "With --layout terrain, the ground runs on past the map's edge",
               job.extends_edges);
}

void add_open_flags(Flags& flags, level::OpenOptions& options) {
  flags.text("--level", "NAME", "The level of an LDtk project", options.level);
  flags.toggle("--invert", "Swap solid and open in a PNG mask", options.invert);
  flags.integer("--empty",
                "A CSV grid's open cell: 0, or -1 as Tiled exports it, where 0 is a tile",
                options.empty, -1, 0);
}

void add_solid_flag(Flags& flags, std::vector<level::TileName>& solid) {
  flags
      .add("--solid", "TILE", "Only these cells count: U,V, or a Tiled id, or an LDtk or CSV value",
           [&solid](const std::string& text) { solid.push_back(tile_name_value(text)); })
      .repeatable = true;
}

void add_layer_flags(Flags& flags, TilesOptions& options) {
  flags.text("--physical", "NAME", "The layer that says what is solid (default physical)",
             options.physical);
  flags.text("--visual", "NAME", "The layer that is drawn (default visual)", options.visual);
  add_solid_flag(flags, options.solid);
  flags.add("--source-id", "N", "The tiles' source (default: the one that the layer uses, else 0)",
            [&](const std::string& text) {
              options.source_id = static_cast<std::int32_t>(integer_value(text, 0, 65534));
            });
}

void add_tiling_flags(Flags& flags, TilesOptions& options) {
  flags.text("--tileset", "FILE", "Take these settings from a tileset file", options.tileset)
      .reads_file = true;
  add_layer_flags(flags, options);
  add_layout_flag(flags, options.layout);
  flags.add("--offset", "TILES", "Where the visual grid lies: -0.5 (default) or 0.5",
            [&](const std::string& text) {
              const double offset = parse_number(text).value_or(0);
              if (offset != -0.5 && offset != 0.5) {
                fail_usage("expected -0.5 or 0.5, not " + in_quotes(text));
              }
              options.offset = offset < 0 ? level::Offset::minus_half : level::Offset::plus_half;
            });
  flags.integer("--seed", "Picks among a tileset's variants (default 0)", options.seed, 0,
                limits::kSeed);
  flags.toggle("--clip", "Leave out tiles that fall off a Tiled map of fixed size", options.clip);
  add_open_flags(flags, options.open);
}

void add_build_flags(Flags& flags, TilesBuildJob& job) {
  flags.text("-o,--output", "FILE", "Write here, in the format that the extension names",
             job.output);
  flags.toggle("--in-place", "Change the levels themselves: all of them, or none", job.in_place);
  flags.toggle("--json", "Print what differs in each layer as JSON", job.json);
  add_tiling_flags(flags, job.tiling);
  offer_tiling_methods(flags, job);
  flags.texts("--atlas", "PNG", "The picture for a new Tiled map's tile set", job.atlases)
      .reads_file = true;
  flags.integer("--tile-size", "A new Tiled map's tile size, in pixels", job.tile_size, 1,
                kLargestTile);
}

std::unique_ptr<Job> declare_tiles_info(Flags& flags) {
  auto job = std::make_unique<TilesInfoJob>();
  flags.argument("LEVEL", level_help(), job->input);
  add_json_flag(flags, job->json);
  add_open_flags(flags, job->open);
  return job;
}

std::unique_ptr<Job> declare_tiles_walls(Flags& flags) {
  auto job = std::make_unique<TilesWallsJob>();
  flags.argument("LEVEL", level_help(), job->input);
  flags.text("-o,--output", "FILE", "Write JSON here, or draw the walls over the level in a .png",
             job->output);
  flags.texts("--layer", "NAME",
              "Only this tile layer, object layer or body (default: all that collide)",
              job->walls.layers);
  flags.integer("--physics-layer", "Only this physics layer of a Godot tile set, from 0",
                job->walls.physics_layer, 0, 1023);
  flags.integer("--collision-mask", "Only what stops a Godot body with this collision_mask",
                job->walls.collision_mask, 1, UINT32_MAX);
  add_solid_flag(flags, job->walls.solid);
  flags.toggle("--json", "Print the polygons even when -o draws them", job->json);
  add_scale_flag(flags, job->scale, &job->has_scale);
  add_open_flags(flags, job->open);
  return job;
}

std::unique_ptr<Job> declare_tiles_build(Flags& flags) {
  auto job = std::make_unique<TilesBuildJob>();
  flags.argument("LEVEL", level_help(), job->inputs);
  flags.toggle("--check", "Write nothing; list the stale cells, and exit 1 if there are any",
               job->check);
  flags.text("--into", "SCENE", "Put the level's layers into this scene or map", job->into)
      .reads_file = true;
  add_build_flags(flags, *job);
  return job;
}

std::unique_ptr<Job> declare_tiles_edit(Flags& flags) {
  auto job = std::make_unique<TilesBuildJob>();
  job->editing = true;
  flags.argument("LEVEL", level_help(), job->inputs);
  const auto add_edit = [&](const char* name, const char* help, level::Edit::Action action) {
    flags
        .add(name, "X,Y[:X,Y]", help,
             [&edits = job->edits, action](const std::string& text) {
               const std::optional<level::CellBox> box = level::parse_box(text);
               if (!box)
                 fail_usage("expected X,Y or X,Y:X,Y in whole numbers, not " + in_quotes(text));
               edits.push_back({{action, *box}});
             })
        .repeatable = true;
  };
  add_edit("--place", "Make a cell or a rectangle solid", level::Edit::Action::place);
  add_edit("--erase", "Clear a cell or a rectangle", level::Edit::Action::erase);
  flags
      .add("--edits", "CSV", "More edits, from the columns action, x, y and perhaps x2, y2",
           [&edits = job->edits](const std::string& path) {
             if (path.empty()) fail_usage("expected a file");
             edits.push_back({{}, path});
           })
      .repeatable = true;
  flags.add("--tile", "TILE", "What to place (default: the first solid tile, else the commonest)",
            [&tile = job->placed_tile](const std::string& text) { tile = tile_name_value(text); });
  add_build_flags(flags, *job);
  return job;
}

std::unique_ptr<Job> declare_tiles_render(Flags& flags) {
  auto job = std::make_unique<TilesRenderJob>();
  flags.argument("LEVEL", level_help(), job->input);
  flags.text("-o,--output", "FILE.png", "The picture", job->output).required = true;
  flags
      .texts("--atlas", "PNG", "Draw the visual layer from this atlas; once for each terrain",
             job->atlases)
      .reads_file = true;
  flags.integer("--tile-size", "A tile's side, in pixels", job->tile_size, 1, kLargestTile);
  add_scale_flag(flags, job->scale);
  flags.toggle("--grid", "Lay the solid cells over the picture", job->grid);
  add_tiling_flags(flags, job->tiling);
  return job;
}

std::unique_ptr<Job> declare_tiles_atlas(Flags& flags) {
  auto job = std::make_unique<TilesAtlasJob>();
  flags
      .argument("STRIP",
                "A PNG of five square tiles in a row or a column; left out, the built-in five",
                job->input)
      .required = false;
  flags.text("-o,--output", "FILE.png", "The atlas", job->output).required = true;
  add_layout_flag(flags, job->layout);
  flags.add("--order", "NAME,...", "The strip's order (default corner,diagonal,side,inner,full)",
            [&order = job->order](const std::string& text) { order = piece_order_value(text); });
  flags.integer("--tolerance", "The colour step across an edge that is not yet a seam (default 32)",
                job->tolerance, 0, 255);
  flags.toggle("--json", "Print the tile size and the seams as JSON", job->json);
  flags.text("--tres", "FILE.tres", "Also write a Godot 4 tile set", job->tres);
  flags.text("--tsx", "FILE.tsx", "Also write a Tiled tile set", job->tsx);
  return job;
}

std::unique_ptr<Job> declare_tiles_learn(Flags& flags) {
  auto job = std::make_unique<TilesLearnJob>();
  flags.argument("LEVEL", "A level whose visual layer is painted; - is standard input", job->input);
  flags.text("-o,--output", "FILE", "Write the tileset here, not to standard output", job->output);
  add_layer_flags(flags, job->tiling);
  return job;
}

}  // namespace

Command tiles_command() {
  constexpr std::string_view kStart = "sortie init level -o level.json";
  return {
      .name = "tiles",
      .summary = "Rebuild visual tile layers from physical grids",
      .examples = {kStart, "sortie tiles build level.json --in-place",
                   "sortie tiles render level.json -o level.png"},
      .subcommands = {
          {"build",
           "Rebuild a level's visual layer, or check it",
           {kStart, "sortie tiles build level.json --layout standard --in-place",
            "sortie tiles build level.json --layout standard --check",
            "sortie tiles build level.json --layout standard -o level.tmx"},
           declare_tiles_build},
          {"info",
           "List a level's layers, and what is wrong in each",
           {kStart, "sortie tiles info level.json"},
           declare_tiles_info},
          {"walls",
           "Print a level's collision as merged polygons, or draw it",
           {kStart, "sortie tiles walls level.json", "sortie tiles walls level.json -o walls.png"},
           declare_tiles_walls},
          {"edit",
           "Place and erase physical cells, then rebuild",
           {kStart, "sortie tiles edit level.json --place 0,5:4,6 --erase 2,5 --in-place"},
           declare_tiles_edit},
          {"render",
           "Draw a level as a PNG",
           {kStart, "sortie tiles render level.json --grid --scale 3 -o level.png"},
           declare_tiles_render},
          {"atlas",
           "Bake five drawn tiles into a sheet, and look for seams",
           {"sortie tiles atlas -o atlas.png --layout standard --tres atlas.tres --tsx atlas.tsx",
            "sortie tiles atlas -o strip.png --layout five-flags",
            "sortie tiles atlas strip.png -o blob.png --layout blob47"},
           declare_tiles_atlas},
          {"learn",
           "Read the offset and the table off a painted level",
           {kStart, "sortie tiles build level.json --layout standard --offset 0.5 --in-place",
            "sortie tiles learn level.json -o terrain.json",
            "sortie tiles build level.json --tileset terrain.json --check"},
           declare_tiles_learn}}};
}

}  // namespace sortie::cli
