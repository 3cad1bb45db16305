#pragma once

#include "runtime/scene/world.hpp"
#include "runtime/trace/frame.hpp"
#include "runtime/trace/run_info.hpp"
#include "trace/spool.hpp"

namespace sortie::scene {

/// It has a look for each block.
RunInfo info_of(const Model& model);

/// Builds frames: a row for each agent.
class FrameBuilder : public RowIds {
 public:
  /// `workers` may be null.
  Frame frame(const World& world, FrameParts parts, Workers* workers);
  void append_id(std::size_t row, std::string& out) const override;

 private:
  [[nodiscard]] const AgentDef& def_of(std::size_t row) const;
  void fill(Row row, bool with_extras);
  void add_marks(Row row);

  const World* world_ = nullptr;
  FrameColumns columns_;
};

/// Lists a scene's events: spawns, removals, each agent's values, state and radius, and all that
/// its recording holds.
class EventLister {
 public:
  /// May be called more than once in a tick.
  void list(const World& world, EventSink& sink);
  static ValueInfo value_info(const Model& model);

 private:
  EventSpool::Cursor recorded_;
};

}  // namespace sortie::scene
