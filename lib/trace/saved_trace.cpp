// Reads a CSV trace into a `Spool`.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/source/codes.hpp"
#include "formats/source/text.hpp"
#include "runtime/math/trig.hpp"
#include "runtime/support/limits.hpp"
#include "trace/reader.hpp"
#include "trace/spool.hpp"

namespace sortie {
namespace {

/// Zeros at the end do not count, since a game that snaps to pixels may still write 3.0000.
int decimals_of(std::string_view number) {
  int decimals = 0;
  for (auto digit = number.rbegin(); digit != number.rend(); ++digit) {
    if (*digit == '.' || *digit == ',') return decimals;
    if (decimals > 0 || *digit != '0') ++decimals;
  }
  return 0;
}

/// Turns the columns that are not motion into named values.
class ValueColumns {
 public:
  ValueColumns(const TraceReader& reader, Spool& spool) : reader_(reader), spool_(spool) {
    constexpr std::array<std::string_view, 9> kMotion{"",   "tick", "id",       "x",    "y",
                                                      "vx", "vy",   "rotation", "speed"};
    for (std::size_t column = 0; column < reader.columns().size(); ++column) {
      if (std::ranges::count(kMotion, reader.columns()[column]) > 0) continue;
      columns_.push_back(column);
      spool.events.value_names.insert(reader.columns()[column]);
    }
  }

  /// `snapshot` holds the reader's rows. `last_seen` has a tick for each id.
  void read_tick(const Snapshot& snapshot, std::span<const std::int64_t> last_seen) {
    if (columns_.empty()) return;
    std::erase_if(cells_, [&](const auto& entry) {
      if (last_seen[entry.first] == snapshot.tick) return false;
      gone_.push_back(entry.first);
      return true;
    });
    std::ranges::sort(gone_);
    for (const std::uint32_t id : std::exchange(gone_, {}))
      spool_.events.take(snapshot.tick, {Event::Type::removal, spool_.ids()[id]});
    for (std::size_t row = 0; row < snapshot.samples.size(); ++row)
      read_row(row, snapshot.samples[row].id);
    spool_.events.end_tick(snapshot.tick);
  }

 private:
  void read_row(std::size_t row, std::uint32_t id) {
    std::vector<std::string>& cells = cells_[id];
    cells.resize(columns_.size());
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      const std::string_view cell = reader_.cell(row, columns_[index]);
      if (cell == cells[index]) continue;
      cells[index] = cell;
      Event event{.id = spool_.ids()[id],
                  .name = reader_.columns()[columns_[index]],
                  .value = {without_formula_guard(cell)}};
      // Whole numbers stay text, which keeps every digit of a long one and the zeros of 007.
      const std::optional<double> number = cell.find_first_of(".,") == std::string_view::npos
                                               ? std::nullopt
                                               : reader_.plain_number(cell);
      if (number) event.value = {.numbers = {&*number, 1}};
      spool_.events.take(reader_.tick(), event);
    }
  }

  const TraceReader& reader_;
  Spool& spool_;
  std::vector<std::size_t> columns_;
  std::unordered_map<std::uint32_t, std::vector<std::string>> cells_;  ///< By live id.
  std::vector<std::uint32_t> gone_;
};

/// Tells whether `vx` and `vy` are per second. A gun's trace has them per tick.
class VelocityUnits {
 public:
  void note(const Sample& sample, std::int64_t ticks_since_last_row) {
    if (sample.id >= positions_.size()) positions_.resize(sample.id + 1);
    const Vec2 last = std::exchange(positions_[sample.id], sample.position);
    if (ticks_since_last_row == 0) return;
    moved_ += length(widen(sample.position) - widen(last));
    stated_ += length(widen(sample.velocity)) * static_cast<double>(ticks_since_last_row);
  }

  /// Velocities per tick add up to about the distance moved, and those per second to many times it.
  [[nodiscard]] bool are_per_second() const { return stated_ >= 4 * moved_; }

 private:
  std::vector<Vec2> positions_;  ///< By id.
  double moved_ = 0;
  double stated_ = 0;
};

}  // namespace

std::shared_ptr<const Spool> spool_trace(std::unique_ptr<Reader> input, const std::string& name,
                                         std::string_view lone_id) {
  TraceReader reader(std::move(input), name);
  const std::array position{reader.require_column("x"), reader.require_column("y")};
  const auto spool = std::make_shared<Spool>(name);
  spool->has_velocity = reader.column("vx") || reader.column("vy");
  const auto velocity = spool->has_velocity
                            ? std::array{reader.require_column("vx"), reader.require_column("vy")}
                            : position;
  const std::optional<std::size_t> rotation = reader.column("rotation");
  spool->has_rotation = rotation.has_value();

  const auto refuse = [&](const DiagnosticCode& code, std::size_t row, std::string message) {
    throw Error(diagnose_file(code, name, reader.line(row), std::move(message)));
  };
  const auto point = [&](std::size_t row, const std::array<std::size_t, 2>& columns) {
    return narrow({reader.coordinate(row, columns[0]), reader.coordinate(row, columns[1])});
  };
  ValueColumns values(reader, *spool);
  VelocityUnits units;
  Snapshot snapshot;
  std::vector<std::int64_t> last_seen;  // By id.
  while (reader.next_tick()) {
    if (reader.tick() > limits::kTicks) {
      refuse(code::kLimit, 0,
             fmt::format("tick {} is past the limit of {}", reader.tick(),
                         with_commas(limits::kTicks)));
    }
    const std::int64_t tick_before = std::exchange(snapshot.tick, reader.tick());
    const std::size_t known = snapshot.samples.size();
    snapshot.samples.resize(reader.rows());
    for (std::size_t row = 0; row < reader.rows(); ++row) {
      const std::string_view id =
          reader.has_ids() ? without_formula_guard(reader.id(row)) : lone_id;
      if (id.empty()) refuse(code::kBadTrace, row, "the row has no id");
      Sample& sample = snapshot.samples[row];
      // Most rows hold what they held a tick ago.
      if (row >= known || spool->ids()[sample.id] != id) sample.id = spool->number_of(id);
      last_seen.resize(spool->ids().size(), -1);
      const std::int64_t seen = std::exchange(last_seen[sample.id], snapshot.tick);
      if (seen == snapshot.tick) {
        refuse(code::kBadTrace, row,
               fmt::format("tick {} has two rows for {}", snapshot.tick, in_quotes(id)));
      }
      sample.position = point(row, position);
      if (spool->has_velocity) {
        sample.velocity = point(row, velocity);
        units.note(sample, seen >= 0 && seen == tick_before ? snapshot.tick - seen : 0);
        spool->decimals = std::max({spool->decimals, decimals_of(reader.cell(row, position[0])),
                                    decimals_of(reader.cell(row, position[1]))});
      }
      if (rotation)
        sample.rotation = static_cast<float>(wrap_degrees(reader.number(row, *rotation)));
    }
    spool->append(snapshot);
    values.read_tick(snapshot, last_seen);
  }
  spool->has_velocity &= units.are_per_second();
  if (spool->ids().empty()) fail_file(code::kBadTrace, name, "the file has a header but no rows");
  return spool;
}

}  // namespace sortie
