#pragma once

#include <optional>
#include <string>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "runtime/scene/model.hpp"
#include "trace/events.hpp"

namespace sortie::scene {

/// Holds a run to one `value` or `emits` expectation.
class EventJudge final : public EventSink {
 public:
  EventJudge(const Model& model, const EventExpectation& expectation);

  void take(std::int64_t tick, const Event& event) override;
  /// Call at every tick, from 0, after that tick's events.
  void watch(const State& state);
  void report(const Files& files, Diagnostics& diagnostics) const;

 private:
  struct SubjectState {
    std::optional<std::string> value;
    std::optional<double> number;  ///< The value, if it is one.
    bool is_leaving = false;       ///< The value is its last, and is checked once more.
    bool was_there = false;        ///< In the range of ticks.
    bool has_emitted = false;
  };

  [[nodiscard]] std::string fault_of(const SubjectState& subject) const;
  /// The names that the subjects do have, for a hint.
  [[nodiscard]] std::string hint() const;

  const Model* model_;
  const EventExpectation* expectation_;
  IdMap<std::size_t> index_of_;
  std::vector<SubjectState> subjects_;  ///< As the expectation's.
  std::vector<std::string> other_names_;
  std::string miss_;
  bool lacks_value_ = false;
};

}  // namespace sortie::scene
