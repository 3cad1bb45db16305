#include "sortie/tiles/edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sortie/core/diagnostics.hpp"
#include "sortie/core/limits.hpp"
#include "sortie/core/text.hpp"
#include "sortie/document/csv.hpp"
#include "sortie/document/rules.hpp"

namespace sortie::tiles {
namespace {

/// Stands for an erased cell until the strokes are folded.
constexpr Tile kErased{.source = -1};

std::optional<std::int32_t> parse_coordinate(std::string_view text) {
  const std::optional<std::int64_t> value = parse_integer(text);
  if (!value || *value < -kMaxCoordinate || *value > kMaxCoordinate) return {};
  return static_cast<std::int32_t>(*value);
}

std::int32_t coordinate_in(const CsvCell& cell) {
  if (const auto value = parse_coordinate(cell.text)) return *value;
  fail(rule::kInvalidValue, cell.span, in_quotes(cell.text) + " is not a coordinate",
       "it must be a whole number within 1,000,000,000 of 0");
}

void require_placeable(std::span<const Edit> edits) {
  std::int64_t cells = 0;
  for (const Edit& edit : edits) {
    cells += edit.action == Edit::Action::place ? edit.box.area() : 0;
    if (cells <= limits::kLayerCells) continue;
    fail(rule::kLimit, {},
         fmt::format("the edits place more than the limit of {} cells for a layer",
                     with_commas(limits::kLayerCells)));
  }
}

/// Leaves one cell for each place, or none, from its strokes in order.
void fold_strokes(Cells& strokes, const Solid& already_placed) {
  sort_cells(strokes);
  std::size_t kept = 0;
  for (const Cell stroke : strokes) {
    const bool held = kept > 0 && strokes[kept - 1].at == stroke.at;
    if (stroke.tile == kErased) {
      kept -= held ? 1 : 0;
    } else if (!held) {
      strokes[kept++] = stroke;
    } else if (!already_placed.counts(strokes[kept - 1].tile)) {
      strokes[kept - 1] = stroke;
    }
  }
  strokes.resize(kept);
}

}  // namespace

std::optional<Box> parse_box(std::string_view text) {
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
  return Box{corners.front(), corners.front()}.with(corners.back());
}

std::vector<Edit> read_edits(Files& files, const std::string& path) {
  const CsvTable table = parse_csv(files, files.read_text(path));
  const std::size_t action = table.require_column("action");
  const std::size_t x = table.require_column("x");
  const std::size_t y = table.require_column("y");
  const bool boxes = table.column("x2") || table.column("y2");
  const std::size_t x2 = boxes ? table.require_column("x2") : x;
  const std::size_t y2 = boxes ? table.require_column("y2") : y;

  std::vector<Edit> edits;
  for (const auto& [cells, span] : table.rows) {
    const bool place = same_word(cells[action].text, "place");
    if (!place && !same_word(cells[action].text, "erase")) {
      fail(rule::kInvalidValue, cells[action].span,
           in_quotes(cells[action].text) + " is not an action", "actions are place and erase");
    }
    const Point first{coordinate_in(cells[x]), coordinate_in(cells[y])};
    const bool single = cells[x2].text.empty() && cells[y2].text.empty();
    const Point last = single ? first : Point{coordinate_in(cells[x2]), coordinate_in(cells[y2])};
    edits.push_back(
        {place ? Edit::Action::place : Edit::Action::erase, Box{first, first}.with(last)});
  }
  return edits;
}

Tile tile_to_place(const Cells& physical, const TilePattern& pattern) {
  std::map<Tile, std::int64_t> counts;
  for (const Cell& cell : physical) ++counts[{cell.tile.source, cell.tile.atlas}];
  const auto best = std::max_element(counts.begin(), counts.end(), [&](auto& a, auto& b) {
    return std::pair(pattern.matches(a.first), a.second) <
           std::pair(pattern.matches(b.first), b.second);
  });
  const Tile common = best == counts.end() ? Tile() : best->first;
  if (pattern.matches(common)) return common;
  return {pattern.source.value_or(common.source), pattern.atlas.value_or(Point())};
}

Cells edited(Cells physical, std::span<const Edit> edits, const Tile& tile,
             const Solid& already_placed) {
  require_placeable(edits);
  Cells strokes = std::move(physical);
  std::size_t folded = strokes.size();
  for (const auto& [action, box] : edits) {
    const bool erase = action == Edit::Action::erase;
    if (erase && box.area() > std::ssize(strokes)) {
      std::erase_if(strokes, [&box = box](const Cell& cell) { return box.holds(cell.at); });
      continue;
    }
    for (Point at = box.first; at.y <= box.last.y; ++at.y) {
      for (at.x = box.first.x; at.x <= box.last.x; ++at.x) {
        strokes.push_back({at, erase ? kErased : tile});
      }
    }
    // Memory follows the cells that are left, however many edits there are.
    if (strokes.size() > 2 * folded + 65'536) {
      fold_strokes(strokes, already_placed);
      folded = strokes.size();
    }
  }
  fold_strokes(strokes, already_placed);
  return strokes;
}

}  // namespace sortie::tiles
