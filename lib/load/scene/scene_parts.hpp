#pragma once

#include "load/scene/loader.hpp"
#include "runtime/level/cell.hpp"
#include "trace/spool.hpp"

// The parts of a scene file besides its agents.

namespace sortie::scene {

/// The outline of what is solid in a scene's level.
struct LevelWalls {
  std::vector<Wall> walls;
  std::vector<Wall> loose;  ///< Lines and one-way walls, which enclose nothing.
  bool is_inverted = false;

  [[nodiscard]] std::vector<bool> solid_at(std::span<const Vec2d> points) const;
};

std::optional<LevelWalls> read_level_walls(Loader& loader, const Node& given);

/// Reads walls, obstacles, the level and the bounds into the model.
std::optional<LevelWalls> read_scenery(Loader& loader, const Node& root);

/// Warns of agents that start in a solid cell.
void check_starts(Loader& loader, const LevelWalls& ground);

/// Warns if an agent that navigates starts in an obstacle, or has its target in anything solid.
void check_navigation(Loader& loader, const std::optional<LevelWalls>& ground);

/// Reports unless both sides of a size are above zero.
bool check_size(Loader& loader, Vec2d size, Span where);

/// Null if the scene has none, or after reporting why it cannot be read.
std::shared_ptr<const Spool> read_recording(Loader& loader, const Node& given);
/// Declares an agent for each of its ids, after all other blocks.
void declare_recorded(Loader& loader, const std::shared_ptr<const Spool>& recording, Span where);
/// Gives the recorded agents their definitions. Call it after `read_first_defs`.
void equip_recorded(Loader& loader, const Node& given, std::uint32_t first_block);

/// Whom an event or an expectation names.
struct Selection {
  std::vector<AgentRange> agents;
  std::uint32_t group = kNone;
  Node node;
};

/// Nothing, after a report under `nobody`, if the selection could never match an agent.
std::optional<Selection> read_selection(Loader& loader, const Node& object, std::string_view what,
                                        const DiagnosticCode& nobody);

/// `events` are in order of tick, and the blocks that they spawn have been declared in that order.
/// `last_tick` is the file's own, if that could be read.
void read_events(Loader& loader, std::span<const Node> events,
                 std::optional<std::int64_t> last_tick);

void read_expectations(Loader& loader, const Node& list, std::optional<std::int64_t> last_tick);

}  // namespace sortie::scene
