#pragma once

#include "load/scene/loader.hpp"
#include "runtime/autotile/cell.hpp"

// The parts of a scene file besides its agents.

namespace sortie::scene {

/// A level's cells, as placed in a scene.
struct LevelCells {
  std::vector<tiles::Point> cells;  ///< Sorted.
  Vec2d origin;
  Vec2d tile_size;
  bool is_inverted = false;

  [[nodiscard]] bool is_solid_at(Vec2d point) const;
};

/// Reads walls, obstacles, the level and the bounds into the model.
std::optional<LevelCells> read_scenery(Loader& loader, const Node& root);

/// Reports unless both sides of a size are above zero.
bool check_size(Loader& loader, Vec2d size, Span where);

/// Whom an event or an expectation names.
struct Selection {
  std::vector<AgentRange> agents;
  std::uint32_t group = kNone;
  Node node;
};

/// Nothing, after reporting it under `nobody`, if it could never match anyone.
std::optional<Selection> read_selection(Loader& loader, const Node& object, std::string_view what,
                                        const DiagnosticCode& nobody);

/// `events` are in order of tick, and the blocks that they spawn have been declared in that order.
/// `last_tick` is the file's own, if that could be read.
void read_events(Loader& loader, std::span<const Node> events,
                 std::optional<std::int64_t> last_tick);

void read_expectations(Loader& loader, const Node& list, std::optional<std::int64_t> last_tick);

}  // namespace sortie::scene
