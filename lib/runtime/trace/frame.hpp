#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sortie/core/vec2.hpp"

namespace sortie {

/// Something to draw that has no row in the trace.
struct Mark {
  enum class Type : std::uint8_t {
    gun,     ///< At `at`, pointing along the unit vector `along`.
    player,  ///< At `at`: the player of a gun played alone.
    joint,   ///< From the parent at `at` to the child at `at + along`.
    slot,    ///< A follower's slot at `at`.
    lock,    ///< A flanker at `at`, locked along the unit vector `along`.
    intent,  ///< A flanker at `at`, wishing to go along the unit vector `along`.
    tail,    ///< A piece of the curved laser in `row`, from `at` to `at + along`, newest first.
  };
  Type type;
  Vec2d at;
  Vec2d along;
  std::size_t row = 0;
};

/// Spells out ids, which a world holds as numbers, only when some output needs them.
class RowIds {
 public:
  virtual ~RowIds() = default;
  virtual void append_id(std::size_t row, std::string& out) const = 0;
};

/// A borrowed view of one tick: a row for each live thing, in order of creation.
struct Frame {
  std::int64_t tick = 0;
  std::span<const std::uint64_t> key;  ///< A hash of the id alone, so it follows a thing for life.
  std::span<const double> x, y, vx, vy;
  std::span<const double> rotation;             ///< Degrees, in (-180, 180].
  std::span<const std::uint32_t> look;          ///< Index into `RunInfo::looks`.
  std::span<const std::vector<double>> extras;  ///< As `RunInfo::extra_columns`; NaN is blank.
  std::span<const Mark> marks;
  const RowIds* ids = nullptr;
  /// The sorted keys of bullets that are giving a warning.
  std::span<const std::uint64_t> harmless;

  /// Indices into `RunInfo::state_names`, or past its end for none. Empty if nobody has states.
  std::span<const std::uint32_t> state;

  [[nodiscard]] std::size_t size() const { return key.size(); }
  [[nodiscard]] std::string id(std::size_t row) const {
    std::string text;
    ids->append_id(row, text);
    return text;
  }
};

/// The optional parts of a frame, which a world fills only on request.
struct FrameParts {
  bool extras = false;
  bool marks = false;
};

/// Storage behind a `Frame`, for a world to refill.
struct FrameColumns {
  std::vector<std::uint64_t> key;
  std::vector<double> x, y, vx, vy, rotation;
  std::vector<std::uint32_t> look;
  std::vector<std::vector<double>> extras;
  std::vector<Mark> marks;
  std::vector<std::uint64_t> harmless;
  std::vector<std::uint32_t> state;

  void resize(std::size_t rows) {
    key.resize(rows);
    look.resize(rows);
    for (std::vector<double>* column : {&x, &y, &vx, &vy, &rotation}) column->resize(rows);
  }
  [[nodiscard]] Frame view(std::int64_t tick, const RowIds& ids) const {
    return {tick, key, x, y, vx, vy, rotation, look, extras, marks, &ids, harmless, state};
  }
};

/// Takes the frames of one run, in order.
class FrameSink {
 public:
  virtual ~FrameSink() = default;
  [[nodiscard]] virtual FrameParts parts() const { return {}; }
  /// A tick that no sink wants costs no frame.
  [[nodiscard]] virtual bool wants(std::int64_t /*tick*/) const { return true; }
  virtual void take(const Frame& frame) = 0;
  virtual void finish() {}
};

}  // namespace sortie
