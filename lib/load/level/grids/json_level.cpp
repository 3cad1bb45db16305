// The JSON that a Godot game saves: {"physical": {"tile_set", "cells"}, "visual": {...}}.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/json/json.hpp"
#include "formats/schema/schema.hpp"
#include "formats/source/text.hpp"
#include "load/level/byte_coding.hpp"
#include "load/level/cells.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"

namespace sortie::level {
namespace {

/// Whether one letter added, dropped or changed, or two swapped, turns one word into the other.
bool one_slip_apart(std::string_view a, std::string_view b) {
  for (; !a.empty() && !b.empty() && a.front() == b.front(); b.remove_prefix(1)) a.remove_prefix(1);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1)) a.remove_suffix(1);
  if (a.size() == 2 && b.size() == 2) return a[0] == b[1] && a[1] == b[0];
  return a.size() <= 1 && b.size() <= 1;
}

std::vector<Node> mended_members(const Node& object, const Node& known, Diagnostics& diagnostics) {
  std::vector<Node> members(object.children().begin(), object.children().end());
  for (const Node& field : known.children()) {
    if (object[field.key()]) continue;
    for (Node& member : members) {
      if (!same_word(member.key(), field.key()) && !one_slip_apart(member.key(), field.key())) {
        continue;
      }
      diagnostics.report(code::kUnknownKey, member.key_span(),
                         "unknown key " + in_quotes(member.key()),
                         fmt::format("did you mean {}?", in_quotes(field.key())));
      member = member.with_key(field.key(), member.key_span());
      break;
    }
  }
  return members;
}

/// Whether a member of the root is a layer, and not something of the game's own.
bool is_json_layer(const Node& member) {
  return member["cells"] && !member.key().starts_with("x-");
}

/// A level may carry keys of the game's own, so its schema cannot refuse a misspelt one.
/// Reports each key that is one slip away from a key that is absent, and gives the root as it was
/// meant, so that the schema finds nothing more to say about it.
Node mend_misspelt_keys(Files& files, const Node& root, Diagnostics& diagnostics) {
  if (!root.is_object()) return root;
  const Node& schema = built_in_schema_document("level.schema.json");
  std::vector<Node> members = mended_members(root, schema["properties"], diagnostics);
  for (Node& member : members) {
    if (!member.is_object() || !schema["properties"][member.key()]) continue;
    const Node& known = schema["definitions"]["layer"]["properties"];
    member = member.with_children(files, mended_members(member, known, diagnostics))
                 .with_key(member.key(), member.key_span());
  }
  return root.with_children(files, members);
}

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

Cells json_cells(const Node& list, Diagnostics& diagnostics) {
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

/// A game saves on one line, which no one can review or merge, so the whole is laid out afresh.
class JsonLevelWriter {
 public:
  JsonLevelWriter(const LevelFile& file, std::vector<TileLayer> layers)
      : source_(file.source),
        root_(file.root),
        line_end_(line_end_at(source_, 0)),
        layers_(std::move(layers)) {}

  std::vector<Splice> operator()(std::span<const LayerChange> changes) const {
    std::string text = "{";
    std::size_t index = 0;
    for (const Node& member : root_.children()) {
      start_member(text, member.key(), "  ");
      if (!is_json_layer(member)) {
        text += member.span().text();
        continue;
      }
      const auto change = std::ranges::find(changes, std::optional(index), &LayerChange::layer);
      const TileLayer& layer = layers_[index++];
      const Cells kept = change == changes.end() ? layer.cells() : Cells();
      write_layer(text, layer, member, change == changes.end() ? kept : *change->cells);
    }
    for (const auto& [layer, cells, name] : changes) {
      if (layer) continue;
      if (root_[name] || name.starts_with("x-"))
        fail_file(code::kUnknownLayer, source_.name(),
                  "the level cannot have a layer " + in_quotes(name));
      start_member(text, name, "  ");
      write_layer(text, {.path = name}, {}, *cells);
    }
    (text += line_end_) += '}';
    if (root_.span().end == source_.bytes().size()) text += line_end_;
    std::vector<Splice> splices;
    splices.push_back({root_.span(), std::move(text)});
    return splices;
  }

 private:
  void start_member(std::string& text, std::string_view key, std::string_view indent) const {
    text += fmt::format("{}{}{}{}: ", text.back() == '{' ? "" : ",", line_end_, indent,
                        json_string(key));
  }

  void write_layer(std::string& text, const Layer& layer, const Node& old,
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

  void write_cells(std::string& text, const Layer& layer, const Node& old,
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
      if (!kRange.contains(cell.at))
        fail_to_hold(source_, layer, cell, "coordinates end at 1,000,000,000");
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

  const Source& source_;
  Node root_;
  std::string_view line_end_;
  std::vector<TileLayer> layers_;
};

OpenLevel read_json_level(const LevelFile& file) {
  Diagnostics& diagnostics = file.diagnostics;
  const std::int64_t errors_before = diagnostics.errors();
  const Node mended = mend_misspelt_keys(file.files, file.root, diagnostics);
  Schema::built_in("level.schema.json").check(mended, diagnostics);
  Level level{.description = "a JSON level"};
  for (const Node& member : mended.children()) {
    if (!is_json_layer(member)) continue;
    const Layer layer{.path = std::string(member.key()),
                      .where = member.key_span(),
                      .tile_set_path = std::string(member["tile_set"].text())};
    const Node& list = member["cells"];
    require_within_limit(file.source, layer, std::ssize(list.children()), list.span());
    const auto cells = std::make_shared<const Cells>(json_cells(list, diagnostics));
    level.layers.push_back({layer, {[cells] { return *cells; }}});
  }
  if (diagnostics.errors() > errors_before) throw InvalidInput();
  return {level, JsonLevelWriter(file, level.layers)};
}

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
          .read = read_json_level,
          .blank = blank_json_level};
}

}  // namespace sortie::level
