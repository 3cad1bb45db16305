#include "trace/writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/csv/csv.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "trace/decimals.hpp"

namespace sortie {
namespace {

enum class TraceColumn { tick, id, x, y, vx, vy, rotation, speed, kind, state, first_extra };

constexpr std::size_t kUsualColumns = 7;
constexpr std::array<std::string_view, 5> kRoleWords{"agent", "player", "enemy", "bullet", "shot"};

constexpr std::array<std::string_view, 10> kColumnNames{
    "tick", "id", "x", "y", "vx", "vy", "rotation", "speed", "kind", "state"};

/// The latest text of some named values, by id.
class ValueCells final : public EventSink {
 public:
  explicit ValueCells(int decimals) : decimals_(decimals) {}

  void take(std::int64_t /*tick*/, const Event& event) override {
    if (event.type == Event::Type::removal) cells_.erase(std::string(event.id));
    const auto name = std::ranges::find(names, event.name);
    if (event.type != Event::Type::value || name == names.end()) return;
    std::string text;
    append_value(event.value, decimals_, text);
    std::vector<std::string>& cells = entry_for(cells_, event.id);
    cells.resize(names.size());
    std::string& cell = cells[static_cast<std::size_t>(name - names.begin())];
    cell = csv_cell(text);
    longest = std::max(longest, cell.size());
  }

  /// Empty if the id has no such value. `value` is an index into `names`.
  [[nodiscard]] std::string_view cell(std::string_view id, std::size_t value) const {
    const auto found = cells_.find(id);
    return found == cells_.end() ? std::string_view() : found->second[value];
  }

  std::vector<std::string> names;
  std::size_t longest = 0;  ///< Of any cell so far, in bytes.

 private:
  int decimals_;
  IdMap<std::vector<std::string>> cells_;
};

/// Where a column's cells come from. A named value that a row has comes first.
struct ColumnSource {
  std::string name;
  std::optional<TraceColumn> built_in;
  std::optional<std::size_t> value;  ///< Index into `ValueCells::names`.
};

ColumnSource column_named(const std::string& asked, std::span<const std::string> built_in,
                          const ValueInfo& values, ValueCells& cells) {
  ColumnSource column{lower_case(asked)};
  if (const auto found = std::ranges::find(built_in, column.name); found != built_in.end())
    column.built_in = static_cast<TraceColumn>(found - built_in.begin());
  if (column.built_in && column.built_in <= TraceColumn::speed) return column;

  // A saved trace's own `kind` or `state` takes the place of the one that sortie would work out.
  const std::vector<std::string>& names = column.built_in ? values.recorded_names : values.names;
  auto name = std::ranges::find(names, asked);
  if (name == names.end()) name = std::ranges::find(names, column.name, lower_case);
  if (name != names.end()) {
    column.name = *name;
    column.value = cells.names.size();
    cells.names.push_back(*name);
  } else if (!column.built_in) {
    std::vector<std::string> all(built_in.begin(), built_in.end());
    all.insert(all.end(), names.begin(), names.end());
    fail_usage("--columns: there is no column " + in_quotes(asked),
               suggestion(asked, all, "columns"));
  }
  return column;
}

/// `--only`: picks ids, and remembers which of its entries have picked any.
class IdFilter {
 public:
  explicit IdFilter(const std::vector<std::string>& globs) : globs_(globs), unmatched_(globs) {}

  bool keeps(std::string_view id) {
    const auto matches = [&](const std::string& glob) { return matches_glob(glob, id); };
    if (!unmatched_.empty()) {
      std::erase_if(unmatched_, matches);
      if (seen_.size() < 200 && std::find(seen_.begin(), seen_.end(), id) == seen_.end())
        seen_.emplace_back(id);
    }
    return globs_.empty() || std::any_of(globs_.begin(), globs_.end(), matches);
  }

  void require_matches() const {
    if (unmatched_.empty()) return;
    fail_usage(fmt::format("--only: {} matches no id in the trace", in_quotes(unmatched_.front())),
               suggestion(unmatched_.front(), seen_, "ids"));
  }

 private:
  std::vector<std::string> globs_;
  std::vector<std::string> unmatched_;
  std::vector<std::string> seen_;  ///< The first few, for a hint.
};

class TraceWriter final : public TraceFile {
 public:
  TraceWriter(const Run& run, const TraceOptions& options, Writer& out)
      : info_(run.info()),
        value_info_(options.may_show_values() ? run.value_info() : ValueInfo()),
        out_(out),
        every_(options.every),
        last_tick_(run.last_tick()),
        decimals_(options.precision),
        filter_(options.only),
        values_(options.precision) {
    std::vector<std::string> names(kColumnNames.begin(), kColumnNames.end());
    names.insert(names.end(), info_.extra_columns.begin(), info_.extra_columns.end());
    for (const std::string& name : options.columns.empty()
                                       ? std::span<const std::string>(names).first(kUsualColumns)
                                       : options.columns) {
      const ColumnSource column = column_named(name, names, value_info_, values_);
      if (std::ranges::count(columns_, column.name, &ColumnSource::name) > 0)
        fail_usage(fmt::format("--columns: {} is named twice", in_quotes(name)));
      columns_.push_back(column);
      has_extras_ |= column.built_in >= TraceColumn::first_extra;
      buffer_ += csv_cell(column.name) + ',';
    }
    buffer_.back() = '\n';
    for (const ColumnSource& column : columns_) {
      if (values_.names.empty() && column.built_in) plain_columns_.push_back(*column.built_in);
    }
    for (const std::string& name : info_.state_names) {
      longest_state_ = std::max(longest_state_, state_cells_.emplace_back(csv_cell(name)).size());
    }
    used_ = buffer_.size();
    double step = 1;
    for (int i = 0; i < options.precision; ++i) step /= 10;
    prints_as_half_turn_ = -180 + step / 2;
  }

  EventSink* value_sink() override { return values_.names.empty() ? nullptr : &values_; }

  [[nodiscard]] FrameParts parts() const override { return {.extras = has_extras_}; }

  [[nodiscard]] bool wants(std::int64_t tick) const override {
    return tick % every_ == 0 || tick == last_tick_;
  }

  void take(const Frame& frame) override {
    tick_ = std::to_string(frame.tick);
    if (rows_.size() < frame.size()) rows_.resize(frame.size());
    for (std::size_t row = 0; row < frame.size(); ++row) {
      const RowId& id = id_of(frame, row);
      if (id.kept) write_row(frame, row, id.cell);
    }
  }

  void finish() override {
    filter_.require_matches();
    flush();
  }

 private:
  static constexpr std::size_t kFlushBytes = 1 << 16;

  /// What stood in a row at the last frame. Most rows hold the same thing from tick to tick.
  struct RowId {
    std::uint64_t key = 0;
    std::string cell;
    bool kept = false;
  };

  const RowId& id_of(const Frame& frame, std::size_t row) {
    RowId& id = rows_[row];
    if (id.key == frame.key[row] && !id.cell.empty()) return id;
    id.key = frame.key[row];
    id.cell.clear();
    frame.ids->append_id(row, id.cell);
    id.kept = filter_.keeps(id.cell);
    if (id.kept) id.cell = csv_cell(id.cell);
    return id;
  }

  static char* put(std::string_view text, char* out) { return out + text.copy(out, text.size()); }

  [[gnu::always_inline]] char* write_cell(const Frame& frame, std::size_t row, TraceColumn column,
                                          std::string_view id, char* out) const {
    double value = 0;
    switch (column) {
      case TraceColumn::tick:
        return put(tick_, out);
      case TraceColumn::id:
        return put(id, out);
      case TraceColumn::kind:
        return put(kRoleWords[static_cast<std::size_t>(info_.looks[frame.look[row]].role)], out);
      case TraceColumn::state:
        return row < frame.state.size() && frame.state[row] < state_cells_.size()
                   ? put(state_cells_[frame.state[row]], out)
                   : out;
      case TraceColumn::x:
        return decimals_.write(frame.x[row], out);
      case TraceColumn::y:
        return decimals_.write(frame.y[row], out);
      case TraceColumn::vx:
        return decimals_.write(frame.vx[row], out);
      case TraceColumn::vy:
        return decimals_.write(frame.vy[row], out);
      case TraceColumn::rotation:
        value = frame.rotation[row] <= prints_as_half_turn_ ? 180 : frame.rotation[row];
        break;
      case TraceColumn::speed:
        value = length(Vec2d{frame.vx[row], frame.vy[row]});
        break;
      default:
        value =
            frame
                .extras[static_cast<int>(column) - static_cast<int>(TraceColumn::first_extra)][row];
        if (std::isnan(value)) return out;
    }
    return decimals_.write(value, out);
  }

  [[nodiscard]] std::string_view value_cell(const Frame& frame, std::size_t row,
                                            std::size_t value) const {
    const std::string_view own = values_.cell(frame.id(row), value);
    const std::vector<std::string>& shared = value_info_.id_of_look;
    const std::uint32_t look = frame.look[row];
    if (!own.empty() || look >= shared.size() || shared[look].empty()) return own;
    return values_.cell(shared[look], value);
  }

  char* write_cells_with_values(const Frame& frame, std::size_t row, std::string_view id,
                                char* out) const {
    for (const ColumnSource& column : columns_) {
      const char* const start = out;
      if (column.value) out = put(value_cell(frame, row, *column.value), out);
      if (column.built_in && out == start) out = write_cell(frame, row, *column.built_in, id, out);
      *out++ = ',';
    }
    return out;
  }

  void write_row(const Frame& frame, std::size_t row, std::string_view id) {
    const std::size_t room = used_ + id.size() + longest_state_ +
                             columns_.size() * (Decimals::kMaxBytes + values_.longest + 1);
    if (buffer_.size() < room) buffer_.resize(room * 2);
    char* out = buffer_.data() + used_;
    if (!values_.names.empty()) out = write_cells_with_values(frame, row, id, out);
    for (const TraceColumn column : plain_columns_) {
      out = write_cell(frame, row, column, id, out);
      *out++ = ',';
    }
    out[-1] = '\n';
    used_ = out - buffer_.data();
    if (used_ >= kFlushBytes) flush();
  }

  void flush() {
    out_.write({buffer_.data(), used_});
    used_ = 0;
  }

  const RunInfo& info_;
  ValueInfo value_info_;
  Writer& out_;
  std::int64_t every_;
  std::int64_t last_tick_;
  Decimals decimals_;
  double prints_as_half_turn_ = 0;  ///< A rotation up to this would be rounded to -180.
  IdFilter filter_;
  ValueCells values_;
  std::vector<ColumnSource> columns_;
  /// The same, if none shows a value. The loop over these alone is a tenth quicker.
  std::vector<TraceColumn> plain_columns_;
  bool has_extras_ = false;
  std::vector<RowId> rows_;
  std::vector<std::string> state_cells_;
  std::size_t longest_state_ = 0;
  std::string tick_;
  std::string buffer_;
  std::size_t used_ = 0;
};

}  // namespace

bool TraceOptions::may_show_values() const {
  const auto motion = std::span(kColumnNames).first(static_cast<std::size_t>(TraceColumn::kind));
  return std::ranges::any_of(columns, [&](const std::string& name) {
    return std::ranges::count(motion, lower_case(name)) == 0;
  });
}

std::unique_ptr<TraceFile> make_trace_writer(const Run& run, const TraceOptions& options,
                                             Writer& out) {
  return std::make_unique<TraceWriter>(run, options, out);
}

}  // namespace sortie
