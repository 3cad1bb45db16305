#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/scene/component.hpp"
#include "runtime/spatial/colliders.hpp"
#include "runtime/trace/run_info.hpp"

namespace sortie::scene {

/// Where an agent is and how it moves: pixels, pixels a second and degrees.
struct Pose {
  Vec2 position;
  Vec2 velocity;
  double rotation = 0;
};

/// The rectangle from (0, 0) that agents are kept in.
struct Bounds {
  enum class Mode : std::uint8_t { wrap, clamp, bounce };
  Vec2 size;
  Mode mode = Mode::wrap;
};

/// The agents from `first` up to, but without, `end`.
struct AgentRange {
  AgentId first = 0;
  AgentId end = 0;
};

struct Scatter {
  double radius = 0;
  std::optional<Vec2d> size;  ///< A rectangle, in place of the disc.
  double speed = 0;
};

/// One entry of `agents`: a single agent, or a `count` of them.
struct Block {
  std::string id;
  Place place;
  AgentRange agents;
  bool is_counted = false;
  bool is_placed = false;  ///< The block has a `position`.
  std::uint32_t def = 0;
  Pose pose;
  std::optional<Scatter> scatter;
  std::uint32_t state = kNone;  ///< The state that its agents start in.
  std::optional<std::uint64_t> seed;

  std::vector<std::uint32_t> numbers;  ///< The numbers that end a recorded count's ids, rising.
  std::vector<std::string> value_names;
  std::vector<Memory> values;  ///< Initial values, as `State::memory` holds it.

  [[nodiscard]] std::uint32_t size() const { return agents.end - agents.first; }
  /// For a legend or a summary: its id, or the glob of a recorded count's.
  [[nodiscard]] std::string label() const { return numbers.empty() ? id : id + '*'; }
  /// The member of a count whose id ends in this number, or `kNone`.
  [[nodiscard]] std::uint32_t member_numbered(std::uint32_t number) const;
  /// "bird7" for a member of a count, and "boss#2" for a host's copy of a single agent.
  void append_id(std::uint32_t member, std::string& out) const;
};

/// What an event does to some agents of one block.
struct Change {
  enum class Type : std::uint8_t { spawn, remove, set };
  Type type = Type::set;
  std::int64_t tick = 0;
  std::uint32_t block = 0;
  AgentRange agents;
  std::uint32_t def = 0;
  ComponentSet restarted = 0;  ///< Components given a new route, which forget their progress.
  std::vector<std::pair<std::uint32_t, double>> values;  ///< By index into `Block::value_names`.
  std::optional<Vec2> position, velocity;
  std::optional<std::uint32_t> state;
  std::optional<double> rotation;
  std::optional<std::uint64_t> seed;
};

struct Expectation {
  enum class Type : std::uint8_t {
    in_slot,
    distance_to,
    min_separation,
    reaches,
    inside,
    never_crosses_walls,
    speed,
    steady,
    never_stuck,
    never_overlaps,
    state
  };
  Type type = Type::in_slot;
  Place place;
  std::vector<AgentRange> agents;  ///< Rising. Only live agents in `group` are checked.
  std::uint32_t group = kNone;
  std::int64_t from = 0;
  std::int64_t to = 0;
  double min = 0;  ///< The range of the distance or speed.
  double max = kUnlimited;
  Target target;
  bool has_target = false;
  std::uint32_t state = kNone;
  Area area;
};

/// An expectation of named values or of events, and not of motion.
struct EventExpectation {
  struct Subject {
    std::string id;
    AgentId agent = kNone;  ///< `kNone` for what has events but no rows, such as a label.
  };
  enum class Type : std::uint8_t { value, emits };
  Type type = Type::value;
  Place place;
  std::vector<Subject> subjects;
  std::uint32_t group = kNone;  ///< Of the subjects, only those in this group are checked.
  std::int64_t from = 0;
  std::int64_t to = 0;
  std::string name;  ///< Of the value, or of the event.
  double min = -kUnlimited;
  double max = kUnlimited;
  std::optional<std::string> text;  ///< What the value must be, if that is no number.
};

/// A scene as loaded. It is constant while worlds play it.
struct Model {
  std::string title;
  Place place;
  std::int64_t ticks = 0;
  double tick_rate = 60;
  float dt = 0;
  std::uint64_t seed = 0;
  std::vector<Block> blocks;        ///< In order of their agents' numbers.
  std::size_t starting_blocks = 0;  ///< The rest come later.
  std::vector<AgentDef> defs;
  // Whether any `AgentDef` needs these phases, so that other scenes skip them.
  bool has_navigation = false, has_crowd = false, has_transitions = false;
  std::uint32_t parties = 0;  ///< How many targets the goals have between them.
  std::vector<std::string> state_names;
  std::vector<Change> changes;  ///< By tick.
  std::vector<Expectation> expectations;
  std::vector<EventExpectation> event_expectations;
  bool awaits_recording = false;  ///< The file is rules for `--expect`, and cannot be played alone.
  std::shared_ptr<const Colliders> colliders =
      std::make_shared<Colliders>(std::span<const Wall>(), std::span<const Obstacle>());
  /// The walls of `colliders` from this one on outline what is solid in the scene's level.
  std::optional<std::size_t> first_level_wall;
  bool is_level_inverted = false;  ///< What lies outside that outline is solid.
  std::optional<Bounds> bounds;
  std::shared_ptr<const Recording> recording;
  std::vector<AgentId> recorded_agents;  ///< By the recording's ids.

  [[nodiscard]] AgentId agents() const { return blocks.empty() ? 0 : blocks.back().agents.end; }
  /// The box of `bounds`, or else the whole plane.
  [[nodiscard]] Box2d limits() const {
    return bounds ? Box2d{{}, widen(bounds->size)} : Box2d{}.grown(INFINITY);
  }
  /// The block of one of the file's own agents.
  [[nodiscard]] const Block& block_of(AgentId agent) const;
  [[nodiscard]] std::string id_of(AgentId agent) const;
};

}  // namespace sortie::scene
