// The JSON that a Godot game saves: {"physical": {"tile_set", "cells"}, "visual": {...}}.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/json/json.hpp"
#include "formats/schema/schema.hpp"
#include "formats/source/text.hpp"
#include "load/level/byte_coding.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"
#include "load/level/json_keys.hpp"
#include "load/level/pair.hpp"
#include "load/level/sort_by_place.hpp"

namespace sortie::level {
namespace {

/// What follows `alt` in each cell that has keys of the user's own.
std::map<std::int64_t, std::string> own_keys_by_place(const Node& cells) {
  std::map<std::int64_t, std::string> kept;
  for (const Node& cell : cells.children()) {
    for (const Node& member : cell.children()) {
      if (!member.key().starts_with("x-")) continue;
      kept[pair_of(cell["pos"]).key()] +=
          fmt::format(", {}: {}", json_string(member.key()), member.span().text());
    }
  }
  return kept;
}

class JsonLevel final : public Level {
 public:
  explicit JsonLevel(const LevelFile& file)
      : Level(file.source), root_(file.root), line_end_(line_end_at(source_, 0)) {
    Diagnostics& diagnostics = file.diagnostics;
    const std::int64_t errors_before = diagnostics.errors();
    const Node mended = mend_misspelt_keys(file.files, root_, diagnostics);
    Schema::built_in("level.schema.json").check(mended, diagnostics);
    for (const Node& member : mended.children()) {
      if (!is_json_layer(member)) continue;
      layers_.push_back({.path = std::string(member.key()),
                         .where = member.key_span(),
                         .tile_set = std::string(member["tile_set"].text())});
      cells_.push_back(load(member["cells"], diagnostics));
    }
    if (diagnostics.errors() > errors_before) throw InvalidInput();
  }

  [[nodiscard]] std::string_view description() const override { return "a JSON level"; }
  Cells read(std::size_t layer) override { return cells_[layer]; }
  [[nodiscard]] bool writable() const override { return true; }

  std::optional<std::size_t> add_layer(std::string_view name) override {
    if (root_[name] || name.starts_with("x-")) return {};
    layers_.push_back({.path = std::string(name)});
    cells_.emplace_back();
    return layers_.size() - 1;
  }

  // A game saves on one line, which no one can review or merge, so the whole is laid out afresh.
  std::vector<Splice> write(std::span<const LayerChange> changes) override {
    std::vector<const Cells*> cells(layers_.size());
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = &cells_[i];
    for (const LayerChange& change : changes) cells[change.layer] = change.cells;

    std::string text = "{";
    std::size_t layer = 0;
    for (const Node& member : root_.children()) {
      start_member(text, member.key(), "  ");
      if (is_json_layer(member)) {
        write_layer(text, layer, member, *cells[layer]);
        ++layer;
      } else {
        text += member.span().text();
      }
    }
    for (; layer < layers_.size(); ++layer) {
      start_member(text, layers_[layer].path, "  ");
      write_layer(text, layer, {}, *cells[layer]);
    }
    (text += line_end_) += '}';
    if (root_.span().end == source_.bytes().size()) text += line_end_;
    std::vector<Splice> splices;
    splices.push_back({root_.span(), std::move(text)});
    return splices;
  }

 private:
  Cells load(const Node& list, Diagnostics& diagnostics) const {
    require_within_limit(layers_.size() - 1, std::ssize(list.children()), list.span());
    if (!list.is_list()) return {};
    struct Entry {
      Point at;
      const Node* cell = nullptr;
    };
    std::vector<Entry> entries;
    entries.reserve(list.children().size());
    for (const Node& cell : list.children()) {
      const auto at = checked_pair(cell["pos"], -kMaxCoordinate, diagnostics);
      checked_pair(cell["atlas_coords"], 0, diagnostics);
      if (at) entries.push_back({*at, &cell});
    }
    sort_by_place(entries);
    Cells cells;
    cells.reserve(entries.size());
    Span earlier;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const Node& cell = *entries[i].cell;
      if (i > 0 && entries[i].at == entries[i - 1].at) {
        diagnostics.report(
            code::kDuplicateCell, cell["pos"].span(),
            "there is already a cell at " + to_text(entries[i].at),
            fmt::format("the other is on line {}", earlier.source->position(earlier.begin).line));
      }
      earlier = cell.span();
      const auto whole = [&](std::string_view key) {
        return static_cast<std::int32_t>(cell[key].integer());
      };
      cells.push_back(
          {entries[i].at, {whole("source_id"), pair_of(cell["atlas_coords"]), whole("alt")}});
    }
    return cells;
  }

  void start_member(std::string& text, std::string_view key, std::string_view indent) const {
    text += fmt::format("{}{}{}{}: ", text.back() == '{' ? "" : ",", line_end_, indent,
                        json_string(key));
  }

  void write_layer(std::string& text, std::size_t layer, const Node& old,
                   const Cells& cells) const {
    text += '{';
    if (!old) {
      start_member(text, "tile_set", "    ");
      text += "\"\"";
      start_member(text, "cells", "    ");
      write_cells(text, layer, old, cells);
    }
    for (const Node& member : old.children()) {
      start_member(text, member.key(), "    ");
      if (member.key() == "cells") {
        write_cells(text, layer, member, cells);
      } else {
        text += member.span().text();
      }
    }
    (text += line_end_) += "  }";
  }

  void write_cells(std::string& text, std::size_t layer, const Node& old,
                   const Cells& cells) const {
    constexpr CellBox kRange{{-kMaxCoordinate, -kMaxCoordinate}, {kMaxCoordinate, kMaxCoordinate}};
    const auto own_keys = own_keys_by_place(old);
    const auto put = [&text](std::string_view before, std::int32_t number) {
      append_decimal(text += before, number);
    };
    constexpr std::size_t kShortestLine = 72;
    require_readable_size(source_, text.size() + cells.size() * kShortestLine);
    text += '[';
    for (const Cell& cell : cells) {
      if (!kRange.contains(cell.at)) fail_to_hold(layer, cell, "coordinates end at 1,000,000,000");
      require_readable_size(source_, text.size());
      (text += text.back() == '[' ? "" : ",") += line_end_;
      put("      {\"pos\": [", cell.at.x);
      put(", ", cell.at.y);
      put("], \"source_id\": ", cell.tile.source);
      put(", \"atlas_coords\": [", cell.tile.atlas.x);
      put(", ", cell.tile.atlas.y);
      put("], \"alt\": ", cell.tile.alt);
      if (const auto own = own_keys.find(cell.at.key()); own != own_keys.end()) text += own->second;
      text += '}';
    }
    if (!cells.empty()) (text += line_end_) += "    ";
    text += ']';
  }

  Node root_;
  std::string_view line_end_;
  std::vector<Cells> cells_;
};

// The word alone is not enough: a tileset has a "physical" too, and so may a table of damage.
bool has_json_layers(const Source&, const Node& root) {
  const auto members = root.children();
  return root[kPhysical]["cells"] || root[kPhysical]["tile_set"] ||
         std::any_of(members.begin(), members.end(),
                     [](const Node& member) { return member["tile_set"] && member["cells"]; });
}

std::string blank_json_level(const LevelPlan& plan) {
  std::string text;
  for (const auto& layer : plan.layers) {
    text += fmt::format("{}{}: {{\"tile_set\": {}, \"cells\": []}}", text.empty() ? "{" : ", ",
                        json_string(layer.name), json_string(layer.tile_set));
  }
  return text + "}";
}

}  // namespace

Format json_format() {
  return {.extensions = {".json"},
          .json = true,
          .recognises = has_json_layers,
          .open = open_as<JsonLevel>,
          .blank = blank_json_level};
}

}  // namespace sortie::level
