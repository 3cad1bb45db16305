#include "analysis/level/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/source/text.hpp"
#include "load/level/format.hpp"

namespace sortie::level {
namespace {

/// For each layer of `expected`, its counterpart: by path, else by name, else as the only one.
std::vector<std::optional<std::size_t>> pair_layers(const Level& expected, const Level& actual) {
  std::vector<std::optional<std::size_t>> pairs(expected.layers.size());
  if (pairs.size() == 1 && actual.layers.size() == 1) return {0};
  std::vector<bool> taken(actual.layers.size());
  for (const bool whole_path : {true, false}) {
    const auto key = [whole_path](const Layer& layer) {
      return lower_case(layer.path.substr(whole_path ? 0 : layer.path.rfind('/') + 1));
    };
    std::multimap<std::string, std::size_t> free;
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (!taken[i]) free.emplace(key(actual.layers[i]), i);
    }
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const std::string wanted = key(expected.layers[i]);
      const auto found = free.lower_bound(wanted);
      if (pairs[i] || found == free.end() || found->first != wanted) continue;
      pairs[i] = found->second;
      taken[found->second] = true;
      free.erase(found);
    }
  }
  return pairs;
}

/// Text and PNG masks say where cells are, and not what they hold.
bool holds_only_places(const Level& level) { return level.is_bare_grid && !level.tile_numbered(1); }

/// The transform from a node's pixels to its parent's.
Affine own_transform(std::span<const LevelNode> nodes, const LevelNode& node) {
  const Affine above = node.parent ? nodes[*node.parent].transform : Affine();
  return above.determinant() == 0 ? node.transform : above.inverse() * node.transform;
}

bool is_same_place(const Affine& a, const Affine& b) {
  return length(a.origin - b.origin) < 1e-3 && length(a.x - b.x) + length(a.y - b.y) < 1e-5;
}

}  // namespace

LayerDifference compare_layers(const Cells& expected, const Cells& actual,
                               const CellVisitor& visit) {
  LayerDifference difference{.cells = std::ssize(expected)};
  const auto note = [&](std::int64_t& count, const CellDifference& cell) {
    ++count;
    if (visit) visit(cell);
    if (difference.first.size() < LayerDifference::kListed) difference.first.push_back(cell);
  };
  auto e = expected.begin();
  auto a = actual.begin();
  while (e != expected.end() || a != actual.end()) {
    if (a == actual.end() || (e != expected.end() && e->at < a->at)) {
      note(difference.missing, {e->at, e->tile, {}});
      ++e;
    } else if (e == expected.end() || a->at < e->at) {
      note(difference.extra, {a->at, {}, a->tile});
      ++a;
    } else {
      if (e->tile != a->tile) note(difference.different, {e->at, e->tile, a->tile});
      ++e;
      ++a;
    }
  }
  return difference;
}

std::vector<LayerDifference> compare_levels(
    const Level& expected, const Level& actual,
    const std::function<CellVisitor(const TileLayer&)>& visitor) {
  if (expected.layers.empty() && actual.layers.empty() && expected.nodes().size() < 2)
    require_layer(expected, {"physical"});
  const bool only_places = holds_only_places(expected) || holds_only_places(actual);
  const auto read = [only_places](const Level& level, std::optional<std::size_t> layer) {
    Cells cells = layer ? level.layers[*layer].cells() : Cells();
    if (only_places) cells = cells.with_tiles([](const Tile&) { return Tile(); });
    return cells;
  };

  std::vector<LayerDifference> differences;
  std::vector<bool> paired(actual.layers.size());
  const auto pairs = pair_layers(expected, actual);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const std::optional<std::size_t> other = pairs[i];
    const Cells cells = read(expected, i);
    differences.push_back(compare_layers(
        cells, read(actual, other), visitor(other ? actual.layers[*other] : expected.layers[i])));
    differences.back().layer = expected.layers[i].path;
    differences.back().in_actual = other.has_value();
    if (other) paired[*other] = true;
  }
  for (std::size_t i = 0; i < paired.size(); ++i) {
    if (paired[i]) continue;
    differences.push_back(compare_layers({}, read(actual, i), visitor(actual.layers[i])));
    differences.back().layer = actual.layers[i].path;
    differences.back().in_expected = false;
  }
  return differences;
}

std::string cell_lines(const LayerDifference& difference) {
  std::string text;
  for (const auto& [at, expected, actual, words] : difference.first) {
    if (!words.first.empty()) {
      text += fmt::format("  wrong   {}: expected {}; found {}\n", to_text(at), words.first,
                          words.second);
    } else if (expected && actual) {
      text += fmt::format("  wrong   {}: expected {}; found {}\n", to_text(at), to_text(*expected),
                          to_text(*actual));
    } else if (expected) {
      text += fmt::format("  missing {}: expected {}\n", to_text(at), to_text(*expected));
    } else if (actual) {
      text += fmt::format("  extra   {}: found {}\n", to_text(at), to_text(*actual));
    }
  }
  const std::int64_t rest =
      difference.missing + difference.extra + difference.different - std::ssize(difference.first);
  return rest == 0 ? text : fmt::format("{}  and {} more\n", text, with_commas(rest));
}

std::string to_text(const LayerDifference& difference) {
  const std::string name = in_quotes(difference.layer);
  if (!difference.in_actual) {
    return fmt::format("layer {} is missing ({})\n", name, counted(difference.missing, "cell"));
  }
  if (!difference.in_expected) {
    return fmt::format("layer {} is extra ({})\n", name, counted(difference.extra, "cell"));
  }
  return fmt::format("layer {}: {} missing, {} extra, {} wrong\n{}", name,
                     with_commas(difference.missing), with_commas(difference.extra),
                     with_commas(difference.different), cell_lines(difference));
}

std::vector<NodeDifference> compare_nodes(std::span<const LevelNode> expected,
                                          std::span<const LevelNode> actual) {
  const auto by_path = [](std::span<const LevelNode> nodes) {
    std::multimap<std::string_view, const LevelNode*> found;
    for (const LevelNode& node : nodes) found.emplace(node.path, &node);
    return found;
  };
  const auto before = by_path(expected);
  auto unpaired = by_path(actual);
  const auto after = unpaired;
  std::vector<NodeDifference> differences;
  for (const LevelNode& node : expected) {
    const auto found = unpaired.lower_bound(node.path);
    if (found == unpaired.end() || found->first != node.path) {
      if (!node.parent || after.contains(expected[*node.parent].path))
        differences.push_back({node.path, node.transform.origin, {}});
      continue;
    }
    const LevelNode& other = *found->second;
    unpaired.erase(found);
    if (!is_same_place(node.transform, other.transform) &&
        !is_same_place(own_transform(expected, node), own_transform(actual, other)))
      differences.push_back({node.path, node.transform.origin, other.transform.origin});
  }
  for (const auto& [path, node] : unpaired) {
    if (!node->parent || before.contains(actual[*node->parent].path))
      differences.push_back({node->path, {}, node->transform.origin});
  }
  return differences;
}

std::string to_text(std::span<const NodeDifference> nodes) {
  const auto place = [](Vec2d at) {
    return fmt::format("({:.7g}, {:.7g})", at.x + 0.0, at.y + 0.0);
  };
  const std::size_t shown = std::min(nodes.size(), LayerDifference::kListed);
  std::string text;
  for (const auto& [path, expected, actual] : nodes.first(shown)) {
    text += fmt::format("node {} {}\n", in_quotes(path),
                        !expected ? "came, at " + place(actual.value_or(Vec2d()))
                        : !actual ? "went, from " + place(*expected)
                        : place(*expected) == place(*actual)
                            ? "was turned or scaled"
                            : fmt::format("moved from {} to {}", place(*expected), place(*actual)));
  }
  return shown == nodes.size()
             ? text
             : fmt::format("{}and {}\n", text,
                           counted(static_cast<std::int64_t>(nodes.size() - shown), "more node"));
}

}  // namespace sortie::level
