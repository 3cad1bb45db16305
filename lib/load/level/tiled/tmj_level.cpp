// Tiled's JSON maps.

#include <fmt/core.h>

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/tiled/map.hpp"

namespace sortie::level {
namespace {

bool is_tiled_json(const Source&, const Node& root) {
  return root["layers"].is_list() && root["tilesets"].is_list() && root["orientation"];
}

TiledElement map_object(const LevelFile& file) {
  if (!is_tiled_json(file.source, file.root)) {
    fail(code::kUnsupportedMap, file.root.span(),
         R"(a Tiled map has "orientation", "layers" and "tilesets")");
  }
  return TiledElement(file.root);
}

class TmjMap final : public TiledMap {
 public:
  explicit TmjMap(const LevelFile& file) : TiledMap(file, map_object(file)) {}

 private:
  void write(std::size_t layer, const Cells& cells, std::vector<Splice>& splices) override {
    if (object_of(layer)["chunks"]) return write_chunks(layer, as_chunks(layer, cells), splices);
    const Node& data = object_of(layer)["data"];
    const TiledBlock block = as_one_block(layer, cells, blocks_of(layer).front().box);
    const bool in_rows = data.span().text().find('\n') != std::string_view::npos;
    splices.push_back({data.span(), data_text(layer, block, in_rows ? margin_of(data) : "")});
  }

  [[nodiscard]] const Node& object_of(std::size_t layer) const { return elements_[layer].json(); }

  std::vector<TiledBlock> blocks_of(std::size_t layer) override {
    const Node& object = object_of(layer);
    const bool chunked = object["chunks"].is_list();
    std::vector<TiledBlock> blocks;
    for (const Node& holder : chunked ? object["chunks"].children() : std::span(&object, 1)) {
      if (!holder["data"]) fail_data(layers_[layer], holder.span(), "has no \"data\"");
      blocks.push_back({chunked ? box_of(TiledElement(holder), "x", "y")
                                : box_of(TiledElement(holder), "startx", "starty"),
                        {},
                        holder["data"].key_span()});
    }
    return blocks;
  }

  [[nodiscard]] bool in_base64(std::size_t layer) const {
    const Node& encoding = object_of(layer)["encoding"];
    const std::string_view name = encoding.text();
    if (name.empty() || name == "csv" || name == "base64") return name == "base64";
    fail_data(layers_[layer], encoding.span(), "has the unknown encoding " + in_quotes(name));
  }

  [[nodiscard]] Compression compression_of(std::size_t layer) const {
    const Node& name = object_of(layer)["compression"];
    return compression_named(layer, name.text(), name.span());
  }

  std::vector<std::uint32_t> ids_of(std::size_t layer, std::size_t index,
                                    const TiledBlock& block) override {
    const Node& chunks = object_of(layer)["chunks"];
    const Node& data = (chunks.is_list() ? chunks.at(index) : object_of(layer))["data"];
    if (in_base64(layer) ? !data.is_string() : !data.is_list()) {
      fail_data(layers_[layer], block.where,
                "holds data that is not in the encoding that it states");
    }
    if (data.is_string()) return ids_from_base64(layer, data.text(), compression_of(layer), block);
    std::vector<std::uint32_t> ids;
    ids.reserve(data.children().size());
    for (const Node& id : data.children()) {
      if (!id.is_integer() || id.number() < 0 || id.number() > UINT32_MAX) {
        fail_data(layers_[layer], id.span(),
                  fmt::format("has {} where a tile id belongs", describe(id)));
      }
      ids.push_back(static_cast<std::uint32_t>(id.number()));
    }
    return ids;
  }

  [[nodiscard]] std::string margin_of(const Node& member) const {
    const std::size_t at = member.key_span().begin;
    return fmt::format("{}{}   ", line_end_at(source_, at), indent_at(source_, at));
  }

  /// With a `margin`, each row after the first starts a line.
  [[nodiscard]] std::string data_text(std::size_t layer, const TiledBlock& block,
                                      const std::string& margin) const {
    if (in_base64(layer)) return '"' + base64_of(block, compression_of(layer)) + '"';
    std::string text = "[";
    for (std::size_t i = 0; i < block.ids.size(); ++i) {
      if (i > 0)
        (text += ',') += margin.empty() || i % columns_of(block.box) != 0 ? " " : margin.c_str();
      append_decimal(text, block.ids[i]);
    }
    text += ']';
    return text;
  }

  void write_chunks(std::size_t layer, const std::vector<TiledBlock>& chunks,
                    std::vector<Splice>& splices) const {
    const Node& object = object_of(layer);
    const std::string margin = margin_of(object["chunks"]);
    std::string text = "[";
    CellBox bounds = chunks.empty() ? CellBox{{0, 0}, {-1, -1}} : chunks.front().box;
    for (const TiledBlock& chunk : chunks) {
      text +=
          fmt::format(R"({}{}{{"data":{}, "height":{}, "width":{}, "x":{}, "y":{}}})",
                      text.size() == 1 ? "" : ",", margin, data_text(layer, chunk, ""),
                      rows_of(chunk.box), columns_of(chunk.box), chunk.box.min.x, chunk.box.min.y);
      bounds = bounds.with(chunk.box);
    }
    splices.push_back({object["chunks"].span(), text + ']'});
    // In an infinite map these four describe the chunks.
    const auto set = [&](std::string_view key, std::int64_t value) {
      if (object[key] && !extent_) splices.push_back({object[key].span(), std::to_string(value)});
    };
    set("startx", bounds.min.x);
    set("starty", bounds.min.y);
    set("width", columns_of(bounds));
    set("height", rows_of(bounds));
  }
};

std::string blank_tmj(const LevelPlan& plan) {
  const std::optional<Point> fixed = fixed_size_for(plan);
  const Point size = fixed.value_or(Point{16, 16});
  const std::string sized = fmt::format(R"("width":{}, "height":{})", size.x, size.y);
  const std::string tiled = fmt::format(R"("tilewidth":{0}, "tileheight":{0})", plan.tile_size);
  std::string sets;
  std::int64_t first_id = 1;
  for (const auto& [image, sheet] : plan.sheets) {
    const std::int64_t count = std::int64_t{sheet.x} * sheet.y;
    sets += fmt::format(
        R"({}  {{"firstgid":{}, "name":{}, {}, "tilecount":{}, "columns":{}, "margin":0, )"
        R"("spacing":0, "image":{}, "imagewidth":{}, "imageheight":{}}})",
        sets.empty() ? "" : ",\n", first_id, json_string(stem_of(image)), tiled, count, sheet.x,
        json_string(image), std::int64_t{sheet.x} * plan.tile_size,
        std::int64_t{sheet.y} * plan.tile_size);
    first_id += count;
  }
  std::string layers;
  for (std::size_t i = 0; i < plan.layers.size(); ++i) {
    const double shift = plan.layers[i].offset * plan.tile_size;
    layers += fmt::format(
        R"({}  {{"id":{}, "name":{}, "type":"tilelayer", "x":0, "y":0, {}, "opacity":1, )"
        "\"visible\":{},{}\n   {}}}",
        i == 0 ? "" : ",\n", i + 1, json_string(plan.layers[i].name), sized, i != 0,
        shift == 0 ? "" : fmt::format(R"( "offsetx":{0}, "offsety":{0},)", shift),
        fixed ? "\"data\":[\n]" : R"("startx":0, "starty":0, "chunks":[])");
  }
  return fmt::format(
      R"({{"type":"map", "version":"1.8", "orientation":"orthogonal", "renderorder":"right-down",)"
      "\n {}, {}, \"infinite\":{}, \"nextlayerid\":{}, \"nextobjectid\":1,\n"
      " \"tilesets\":[\n{}],\n \"layers\":[\n{}]\n}}\n",
      sized, tiled, !fixed, plan.layers.size() + 1, sets, layers);
}

}  // namespace

Format tmj_format() {
  return {
      .extensions = {".tmj"},
      .json = true,
      .recognises = is_tiled_json,
      .read = [](const LevelFile& file) { return TiledMap::open(std::make_shared<TmjMap>(file)); },
      .blank = blank_tmj,
      .needs_sheets = true};
}

}  // namespace sortie::level
