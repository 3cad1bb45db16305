#include "analysis/level/edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "formats/csv/csv.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "load/level/cells.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::level {
namespace {

/// One cell of an edit.
struct CellEdit {
  Point at;
  Edit::Action action = Edit::Action::place;
};

std::optional<std::int32_t> parse_coordinate(std::string_view text) {
  const std::optional<std::int64_t> value = parse_integer(text);
  if (!value || *value < -kMaxCoordinate || *value > kMaxCoordinate) return {};
  return static_cast<std::int32_t>(*value);
}

std::int32_t coordinate_in(const CsvCell& cell) {
  if (const auto value = parse_coordinate(cell.text)) return *value;
  fail(code::kInvalidValue, cell.span, in_quotes(cell.text) + " is not a coordinate",
       "it must be a whole number within 1,000,000,000 of 0");
}

void require_placeable(std::span<const Edit> edits) {
  std::int64_t cells = 0;
  for (const Edit& edit : edits) {
    cells += edit.action == Edit::Action::place ? area_of(edit.box) : 0;
    if (cells <= limits::kLayerCells) continue;
    fail(code::kLimit, {},
         fmt::format("the edits place more than the limit of {} cells for a layer",
                     with_commas(limits::kLayerCells)));
  }
}

/// The layer after `cell_edits`, which are in the order in which they were made.
Cells with_cell_edits(const Cells& cells, std::vector<CellEdit> cell_edits, const Tile& tile,
                      const TileFilter& already_placed) {
  sort_by_place(cell_edits);
  Cells result;
  result.reserve(cells.size() + cell_edits.size());
  auto old = cells.begin();
  for (auto edit = cell_edits.begin(); edit != cell_edits.end();) {
    const Point at = edit->at;
    std::optional<Tile> held;
    for (; old != cells.end() && !(at < old->at); ++old) {
      if (old->at == at) {
        held = old->tile;
      } else {
        result.push_back(*old);
      }
    }
    for (; edit != cell_edits.end() && edit->at == at; ++edit) {
      if (edit->action == Edit::Action::erase) {
        held.reset();
      } else if (!held || !already_placed.matches(*held)) {
        held = tile;
      }
    }
    if (held) result.push_back({at, *held});
  }
  std::copy(old, cells.end(), std::back_inserter(result));
  return result;
}

}  // namespace

std::optional<CellBox> parse_box(std::string_view text) {
  std::vector<Point> corners;
  for (const std::string_view corner : split(text, ':')) {
    const std::vector<std::string_view> parts = split(corner, ',');
    if (parts.size() != 2) return {};
    const auto x = parse_coordinate(parts[0]);
    const auto y = parse_coordinate(parts[1]);
    if (!x || !y) return {};
    corners.push_back({*x, *y});
  }
  if (corners.empty() || corners.size() > 2) return {};
  return CellBox::around(corners.front(), corners.back());
}

std::vector<Edit> read_edits(Files& files, const std::string& path) {
  static constexpr std::array<std::string_view, 5> kColumns{"action", "x", "y", "x2", "y2"};
  const CsvTable& table = parse_csv(files, files.read_text(path), std::span(kColumns).first(1));
  const std::size_t action = table.require_column("action");
  const std::size_t x = table.require_column("x");
  const std::size_t y = table.require_column("y");
  const bool boxes = table.column("x2") || table.column("y2");
  const std::size_t x2 = boxes ? table.require_column("x2") : x;
  const std::size_t y2 = boxes ? table.require_column("y2") : y;

  // A column of notes is welcome, but one that may be a misspelt corner would shrink the edit.
  for (std::size_t column = 0; column < table.header.cells.size(); ++column) {
    const CsvCell& header = table.header.cells[column];
    const std::string name = lower_case(header.text);
    const bool has_numbers = std::any_of(table.rows.begin(), table.rows.end(), [&](auto& row) {
      return table.number(row.cells[column].text).has_value();
    });
    if (boxes || !has_numbers || name.starts_with("x-") || name == "id" ||
        std::count(kColumns.begin(), kColumns.end(), name) > 0) {
      continue;
    }
    fail(code::kUnknownKey, header.span, "unknown column " + in_quotes(header.text),
         "a rectangle's far corner is x2 and y2; start a column of your own with x-");
  }

  std::vector<Edit> edits;
  for (const auto& [cells, span] : table.rows) {
    const bool place = same_word(cells[action].text, "place");
    if (!place && !same_word(cells[action].text, "erase")) {
      fail(code::kInvalidValue, cells[action].span,
           in_quotes(cells[action].text) + " is not an action", "actions are place and erase");
    }
    const Point first{coordinate_in(cells[x]), coordinate_in(cells[y])};
    const bool single = cells[x2].text.empty() && cells[y2].text.empty();
    const Point last = single ? first : Point{coordinate_in(cells[x2]), coordinate_in(cells[y2])};
    edits.push_back(
        {place ? Edit::Action::place : Edit::Action::erase, CellBox::around(first, last)});
  }
  return edits;
}

Tile tile_to_place(const Cells& physical, const TilePattern& pattern) {
  std::map<Tile, std::int64_t> counts;
  for (const TileUse& use : physical.uses()) counts[{use.tile.source, use.tile.atlas}] += use.cells;
  const auto best = std::max_element(counts.begin(), counts.end(), [&](auto& a, auto& b) {
    return std::pair(pattern.matches(a.first), a.second) <
           std::pair(pattern.matches(b.first), b.second);
  });
  const Tile common = best == counts.end() ? Tile() : best->first;
  if (pattern.matches(common)) return common;
  return {pattern.source.value_or(common.source), pattern.atlas.value_or(Point())};
}

Cells edited(Cells physical, std::span<const Edit> edits, const Tile& tile,
             const TileFilter& already_placed) {
  require_placeable(edits);
  std::vector<CellEdit> cell_edits;
  const auto apply_cell_edits = [&] {
    if (cell_edits.empty()) return;
    physical = with_cell_edits(physical, std::exchange(cell_edits, {}), tile, already_placed);
  };
  for (const auto& [action, box] : edits) {
    if (action == Edit::Action::erase &&
        area_of(box) > std::ssize(physical) + std::ssize(cell_edits)) {
      apply_cell_edits();
      Cells outside;
      std::copy_if(physical.begin(), physical.end(), std::back_inserter(outside),
                   [&box = box](const Cell& cell) { return !box.contains(cell.at); });
      physical = std::move(outside);
      continue;
    }
    for (Point at = box.min; at.y <= box.max.y; ++at.y) {
      for (at.x = box.min.x; at.x <= box.max.x; ++at.x) {
        cell_edits.push_back({at, action});
        // Memory follows the layer, however many edits there are.
        if (cell_edits.size() > physical.size() / 2 + 65'536) apply_cell_edits();
      }
    }
  }
  apply_cell_edits();
  return physical;
}

}  // namespace sortie::level
