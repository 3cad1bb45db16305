// Tiled's XML maps.

#include <fmt/core.h>

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/tile_set_files.hpp"
#include "load/level/tiled/map.hpp"

namespace sortie::level {
namespace {

std::string_view attribute_text(const XmlElement* element, std::string_view name) {
  const XmlAttribute* attribute = element == nullptr ? nullptr : element->attribute(name);
  return attribute == nullptr ? std::string_view() : attribute->value;
}

/// Gives an element new content, opening it up if it is written `<name/>`.
Splice with_content(const XmlElement& element, std::string content) {
  if (!element.self_closing()) return {element.content, std::move(content)};
  return {element.span.source->span(element.span.end - 2, element.span.end),
          fmt::format(">{}</{}>", content, element.name)};
}

/// Tiled would pass over any other element, and lose the cells in it.
void require_children(const XmlElement& parent, const std::vector<std::string>& names) {
  for (const XmlElement& child : parent.children()) {
    if (std::ranges::find(names, child.name) != names.end()) continue;
    fail(code::kLayerData, child.name_span(),
         fmt::format("this <{}> cannot hold {}", parent.name, in_quotes(child.name)),
         "expected " + listed(names, "or"));
  }
}

TiledElement map_element(const LevelFile& file) {
  const XmlElement& map = parse_xml(file.source, file.files.memory());
  if (map.name != "map")
    fail(code::kUnsupportedMap, map.name_span(), "a Tiled map starts with <map>");
  return TiledElement(&map);
}

class TmxMap final : public TiledMap {
 public:
  explicit TmxMap(const LevelFile& file) : TiledMap(file, map_element(file)) {
    for (const TiledElement& element : elements_) add_layer_data(element.xml());
  }

 private:
  void write(std::size_t layer, const Cells& cells, std::vector<Splice>& splices) override {
    const XmlElement& element = *own_[layer].element;
    const XmlElement* data = element.child("data");
    const std::string margin = margin_of(data == nullptr ? element : *data);
    if (data != nullptr)
      return splices.push_back(with_content(*data, data_text(layer, cells, margin)));
    splices.push_back(with_content(
        element, fmt::format("{}{} <data encoding=\"csv\">{}</data>{}", element.content.text(),
                             margin, data_text(layer, cells, margin + ' '), margin)));
  }

  struct TmxLayer {
    const XmlElement* element = nullptr;
    std::vector<const XmlElement*> holders;  ///< The <data>, or each <chunk> in it.
  };

  void add_layer_data(const XmlElement& element) {
    TmxLayer& layer = own_.emplace_back(TmxLayer{&element});
    const XmlElement* data = element.child("data");
    if (data == nullptr) {
      require_children(element, {"data", "properties"});
      return;
    }
    require_children(*data, {data->child("chunk") == nullptr ? "tile" : "chunk"});
    for (const XmlElement& part : data->children()) {
      if (part.name != "chunk") continue;
      require_children(part, {"tile"});
      layer.holders.push_back(&part);
    }
    const bool blank = data->text.empty() && data->children().empty();
    if (layer.holders.empty() && !blank) layer.holders.push_back(data);
  }

  std::vector<TiledBlock> blocks_of(std::size_t layer) override {
    std::vector<TiledBlock> blocks;
    for (const XmlElement* holder : own_[layer].holders) {
      const CellBox box = holder->name == "chunk" ? box_of(TiledElement(holder), "x", "y")
                                                  : box_of(elements_[layer], "", "");
      blocks.push_back({box, {}, holder->name_span()});
    }
    return blocks;
  }

  /// "csv", "base64", or empty for one element a cell.
  [[nodiscard]] std::string_view encoding_of(std::size_t layer) const {
    const XmlElement* data = own_[layer].element->child("data");
    const std::string_view encoding = data == nullptr ? "csv" : attribute_text(data, "encoding");
    if (encoding.empty() || encoding == "csv" || encoding == "base64") return encoding;
    fail_data(layers_[layer], data->name_span(), "has the unknown encoding " + in_quotes(encoding));
  }

  [[nodiscard]] Compression compression_of(std::size_t layer) const {
    const XmlElement& data = *own_[layer].element->child("data");
    return compression_named(layer, attribute_text(&data, "compression"), data.name_span());
  }

  std::vector<std::uint32_t> ids_of(std::size_t layer, std::size_t index,
                                    const TiledBlock& block) override {
    const XmlElement& holder = *own_[layer].holders[index];
    const std::string_view encoding = encoding_of(layer);
    if (encoding.empty() ? !holder.text.empty() : !holder.children().empty()) {
      fail_data(layers_[layer], block.where,
                "holds data that is not in the encoding that it states");
    }
    if (encoding == "base64")
      return ids_from_base64(layer, holder.text, compression_of(layer), block);
    std::vector<std::uint32_t> ids;
    ids.reserve(std::min<std::size_t>(area_of(block.box), holder.content.text().size()));
    const auto take = [&](std::string_view text, Span where) {
      const auto stray = each_decimal(text, 0, UINT32_MAX, [&](std::int64_t id) {
        ids.push_back(static_cast<std::uint32_t>(id));
      });
      if (!stray) return;
      const std::string_view rest = text.substr(*stray, 24);
      fail_data(layers_[layer], where,
                fmt::format("has {} after cell {}, where a tile id and a comma belong",
                            in_quotes(rest.substr(0, rest.find_first_of(",\n", 1))), ids.size()));
    };
    take(holder.text, block.where);
    for (const XmlElement& tile : holder.children()) {
      const std::string_view id = attribute_text(&tile, "gid");
      take(id.empty() ? "0" : id, tile.span);
    }
    return ids;
  }

  /// The line end and the indent that put something under the start of `element`.
  [[nodiscard]] std::string margin_of(const XmlElement& element) const {
    return fmt::format("{}{}", line_end_at(source_, element.span.begin),
                       indent_at(source_, element.span.begin));
  }

  /// The content of a <data> or a <chunk>, laid out as Tiled does it.
  [[nodiscard]] std::string block_text(std::size_t layer, const TiledBlock& block,
                                       const std::string& margin) const {
    const std::string_view encoding = encoding_of(layer);
    if (encoding == "base64") {
      return fmt::format("{} {}{}", margin, base64_of(block, compression_of(layer)), margin);
    }
    std::string text;
    if (encoding.empty()) {
      for (const std::uint32_t id : block.ids) {
        require_readable_size(source_, text.size());
        (text += margin) += id == 0 ? " <tile/>" : fmt::format(" <tile gid=\"{}\"/>", id);
      }
      return text += margin;
    }
    const std::string line_end = margin.substr(0, margin.find('\n') + 1);
    text.reserve(block.ids.size() * 3);
    for (auto id = block.ids.begin(); id != block.ids.end();) {
      text += line_end;
      for (const auto end = id + columns_of(block.box); id != end; ++id) {
        append_decimal(text, *id);
        text += ',';
      }
    }
    text.pop_back();
    text += line_end;
    return text;
  }

  std::string data_text(std::size_t layer, const Cells& cells, const std::string& margin) {
    if (extent_) {
      return block_text(layer, as_one_block(layer, cells, box_of(elements_[layer], "", "")),
                        margin);
    }
    std::string text;
    for (const TiledBlock& chunk : as_chunks(layer, cells)) {
      text += fmt::format(R"({} <chunk x="{}" y="{}" width="{}" height="{}">{}</chunk>)", margin,
                          chunk.box.min.x, chunk.box.min.y, columns_of(chunk.box),
                          rows_of(chunk.box), block_text(layer, chunk, margin + ' '));
    }
    return text.empty() ? text : text + margin;
  }

  std::vector<TmxLayer> own_;
};

std::string blank_tmx(const LevelPlan& plan) {
  const std::optional<Point> fixed = fixed_size_for(plan);
  const Point size = fixed.value_or(Point{16, 16});
  const std::string sized = fmt::format(R"(width="{}" height="{}")", size.x, size.y);
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      R"(<map version="1.8" orientation="orthogonal" renderorder="right-down" {0} tilewidth="{1}" )"
      R"(tileheight="{1}" infinite="{2}" nextlayerid="{3}" nextobjectid="1">)"
      "\n",
      sized, plan.tile_size, fixed ? 0 : 1, plan.layers.size() + 1);
  std::int64_t first_id = 1;
  for (const LevelPlan::Sheet& sheet : plan.sheets) {
    text += tileset_element(sheet, plan.tile_size, fmt::format("firstgid=\"{}\"", first_id), " ");
    first_id += std::int64_t{sheet.size.x} * sheet.size.y;
  }
  for (std::size_t i = 0; i < plan.layers.size(); ++i) {
    const double shift = plan.layers[i].offset * plan.tile_size;
    text +=
        fmt::format(" <layer id=\"{}\" name={} {}{}{}>\n  <data encoding=\"csv\"/>\n </layer>\n",
                    i + 1, xml_quoted(plan.layers[i].name), sized, i == 0 ? " visible=\"0\"" : "",
                    shift == 0 ? "" : fmt::format(R"( offsetx="{0}" offsety="{0}")", shift));
  }
  return text + "</map>\n";
}

}  // namespace

Format tmx_format() {
  return {
      .extensions = {".tmx"},
      .recognises =
          [](const Source& source, const Node&) {
            return extension_of(source.name()) == ".tmx" ||
                   ascii_start(source).find("<map") != std::string::npos;
          },
      .read = [](const LevelFile& file) { return TiledMap::open(std::make_shared<TmxMap>(file)); },
      .blank = blank_tmx,
      .needs_sheets = true};
}

}  // namespace sortie::level
