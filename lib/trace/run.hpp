#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "formats/source/diagnostics.hpp"
#include "runtime/support/place.hpp"
#include "runtime/support/progress.hpp"
#include "runtime/trace/frame.hpp"
#include "runtime/trace/run_info.hpp"
#include "runtime/trace/swept_shape.hpp"
#include "trace/events.hpp"
#include "trace/summary.hpp"

namespace sortie {

struct Census {
  std::int64_t things = 0;  ///< Rows in this tick's frame.
  std::int64_t bullets = 0;
  std::int64_t enemies = 0;
};

/// A row of a file that puts things in the trace: a gun on its owner, an enemy, or an agent block.
struct SpawnSource {
  std::string name;  ///< `gun 3 "spiral"`.
  Place where;
  std::string id;  ///< That of its one thing, or what comes before the number in those of many.
  bool is_numbered = false;
  std::string owner;       ///< The id of what holds a gun.
  std::uint32_t look = 0;  ///< Tells a gun from its child guns, whose bullets share its ids.
};

/// A scene, gun, stage, BulletML pattern or recording being played: frames, named values and
/// events. A run starts at tick 0, and must not outlive the `Files` that it was loaded through.
class Run {
 public:
  virtual ~Run() = default;

  [[nodiscard]] virtual const RunInfo& info() const = 0;
  [[nodiscard]] virtual std::int64_t tick() const = 0;
  [[nodiscard]] virtual std::int64_t last_tick() const = 0;
  /// Cheap: it builds no frame.
  [[nodiscard]] virtual Census census() const = 0;

  /// Throws `Error` if the run passes a limit or a value stops being finite.
  virtual void step() = 0;

  /// Valid until the next call of `step` or `frame`.
  virtual Frame frame(FrameParts parts) = 0;

  /// Hands over what happened in the step to this tick; at tick 0, the first values. A caller that
  /// wants events must ask at every tick. A value may be given again unchanged.
  virtual void list_events(EventSink& sink) = 0;
  [[nodiscard]] virtual ValueInfo value_info() const = 0;

  /// Replaces what `out` holds with what could hit the player in the last step.
  virtual void swept_shapes(std::vector<SweptShape>& out) const { out.clear(); }

  [[nodiscard]] virtual std::vector<SpawnSource> spawn_sources() const { return {}; }

  /// From now on `info` labels guns, enemies and verses by the names that the file gives.
  virtual void show_names() {}

  /// An independent copy at the same tick, for work that needs a second pass.
  [[nodiscard]] virtual std::unique_ptr<Run> clone() const = 0;

  /// Called at tick 0 if `summary` will be, so that other runs need not gather its figures.
  virtual void prepare_summary() {}
  [[nodiscard]] virtual Summary summary() const = 0;

  /// After the last tick: missed expectations and broken budgets as errors, and what only playing
  /// shows as warnings.
  virtual void judge(Diagnostics& diagnostics) const = 0;
};

/// Plays to the last tick, handing each sink the frames that it wants, and then finishes them.
void play(Run& run, std::span<FrameSink* const> sinks, Progress& progress,
          std::span<EventSink* const> event_sinks = {});

}  // namespace sortie
