#include "load/level/level.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"

namespace sortie::level {
namespace {

/// Whether `name` is the last steps of `path`, or all of it after "./".
bool ends_path(std::string_view path, std::string_view name) {
  if (name.starts_with("./")) return path == name.substr(2);
  return path == name || (path.ends_with(name) && path[path.size() - name.size() - 1] == '/');
}

std::vector<std::size_t> layers_named(const Level& level, const std::string& name) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < level.layers.size(); ++i) {
    if (answers_to(level.layers[i], name)) found.push_back(i);
  }
  // Layers whose names differ only in case are told apart by case.
  std::vector<std::size_t> exact = found;
  std::erase_if(exact, [&](std::size_t i) { return !ends_path(level.layers[i].path, name); });
  const bool by_case =
      exact.size() == 1 && std::all_of(found.begin(), found.end(), [&](auto i) {
        return lower_case(level.layers[i].path) == lower_case(level.layers[exact[0]].path);
      });
  return by_case ? exact : found;
}

}  // namespace

void Level::fail_at(const DiagnosticCode& code, Span named_at, const std::string& predicate,
                    std::string hint) const {
  if (named_at.source != nullptr) {
    fail(code, named_at, fmt::format("{} {}", source->name(), predicate), std::move(hint));
  }
  fail_file(code, source->name(), "the level " + predicate, std::move(hint));
}

bool answers_to(const Layer& layer, const std::string& name) {
  const auto answers = [wanted = lower_case(name)](const std::string& path) {
    return ends_path(lower_case(path), wanted);
  };
  return answers(layer.path) || std::ranges::any_of(layer.aliases, answers);
}

void require_square_grid(const TileLayer& layer, bool or_isometric) {
  const GridShape shape = layer.grid().shape;
  if (shape == GridShape::square || (or_isometric && shape == GridShape::isometric)) return;
  fail(code::kUnsupportedMap, layer.where,
       fmt::format("layer {} is {}", in_quotes(layer.path),
                   kGridShapeNames[static_cast<std::size_t>(shape)]),
       or_isometric ? "this layout is for square and isometric grids; --layout terrain takes any"
                    : "this takes square grids only; `sortie preview` draws any");
}

std::vector<std::size_t> chosen_layers(const Level& level, std::span<const std::string> names) {
  std::vector<bool> named(level.layers.size(), names.empty());
  for (const std::string& name : names) named[require_layer(level, {name})] = true;
  std::vector<std::size_t> chosen;
  for (std::size_t layer = 0; layer < named.size(); ++layer) {
    if (named[layer]) chosen.push_back(layer);
  }
  return chosen;
}

std::optional<std::size_t> find_layer(const Level& level, const LayerName& name) {
  const std::vector<std::size_t> found = layers_named(level, name.text);
  if (found.empty()) return {};
  if (found.size() > 1) {
    std::vector<std::string> paths;
    for (const std::size_t i : found) {
      const std::string& path = level.layers[i].path;
      paths.push_back(in_quotes(path.find_first_of("/:") == path.npos ? "./" + path : path));
    }
    level.fail_at(
        code::kUnknownLayer, name.where,
        fmt::format("has {} layers named {}", found.size(), in_quotes(name.text)),
        paths[0] == paths[1] ? "rename one of them" : "say which: " + listed(paths, "or"));
  }
  return found[0];
}

std::size_t require_layer(const Level& level, const LayerName& name) {
  if (const auto found = find_layer(level, name)) return *found;
  std::vector<std::string> paths;
  for (const Layer& layer : level.layers) paths.push_back(in_quotes(layer.path));
  std::string hint = paths.empty()       ? "it has no tile layers"
                     : paths.size() == 1 ? "its only layer is " + paths[0]
                                         : "its layers are " + listed(paths);
  const bool by_default = name.text == kPhysical || name.text == kVisual;
  if (by_default && name.where.source == nullptr && paths.size() > 1) {
    hint += "; name one with --" + name.text;
  }
  level.fail_at(code::kUnknownLayer, name.where, "has no layer " + in_quotes(name.text), hint);
}

std::size_t require_physical(const Level& level, const LayerName& name) {
  if (level.layers.size() != 1 || (name.text != kPhysical && !level.is_bare_grid)) {
    return require_layer(level, name);
  }
  return 0;
}

}  // namespace sortie::level
