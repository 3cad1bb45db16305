#pragma once

#include "runtime/math/trig.hpp"
#include "runtime/stage/world.hpp"
#include "runtime/trace/frame.hpp"
#include "trace/events.hpp"
#include "trace/stage/looks.hpp"

namespace sortie::stage {

/// In (-180, 180]. Most angles are there already, and cost no call.
inline double shown_degrees(double angle) {
  return angle > -180 && angle <= 180 ? angle : wrap_degrees(angle);
}

/// Builds frames: gunners and both sides' bullets, merged in order of creation.
class FrameBuilder : public RowIds {
 public:
  Frame frame(const World& world, const LookTable& looks, FrameParts parts);
  void append_id(std::size_t row, std::string& out) const override;

 private:
  struct Name {
    std::uint32_t owner = 0;   ///< A bullet's mount, or a gunner's entry.
    std::uint64_t number = 0;  ///< 0 for a gunner.
  };

  void put(std::uint64_t key, Name name, Vec2d position, Vec2d velocity, double angle,
           std::uint32_t look);
  void put_bullet(const Side& side, std::uint32_t row);
  void put_run(const Side& side, std::uint32_t& row, std::uint64_t before);
  void add_marks(const State& state);

  const Model* model_ = nullptr;
  const LookTable* looks_ = nullptr;
  FrameColumns columns_;
  std::vector<Name> names_;
  std::size_t row_ = 0;
  bool marks_tails_ = false;
};

/// Lists a stage's events: spawns, hits, deaths and phases, and each size, warning and damage as it
/// comes into play.
class EventLister {
 public:
  /// Call once in each tick.
  void list(const World& world, EventSink& sink);
  static ValueInfo value_info(const Model& model, const LookTable& looks);

 private:
  void list_event(const World& world, const StepEvent& event, EventSink& sink);

  std::vector<std::string> gun_ids_;
  std::vector<bool> has_fired_;  ///< By gun.
  std::vector<bool> was_hit_;    ///< By entry, in this tick.
};

}  // namespace sortie::stage
