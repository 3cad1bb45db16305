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

std::vector<std::string> column_names(const RunInfo& info) {
  std::vector<std::string> names{"tick", "id",       "x",     "y",    "vx",
                                 "vy",   "rotation", "speed", "kind", "state"};
  names.insert(names.end(), info.extra_columns.begin(), info.extra_columns.end());
  return names;
}

std::vector<TraceColumn> chosen_columns(std::span<const std::string> names,
                                        std::span<const std::string> asked) {
  std::vector<TraceColumn> columns;
  for (const std::string& name : asked.empty() ? names.first(kUsualColumns) : asked) {
    const auto found = std::find(names.begin(), names.end(), lower_case(name));
    if (found == names.end()) {
      fail_usage("--columns: there is no column " + in_quotes(name),
                 suggestion(name, names, "columns"));
    }
    const auto column = static_cast<TraceColumn>(found - names.begin());
    if (std::find(columns.begin(), columns.end(), column) != columns.end()) {
      fail_usage(fmt::format("--columns: {} is named twice", in_quotes(name)));
    }
    columns.push_back(column);
  }
  return columns;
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

class TraceWriter final : public FrameSink {
 public:
  TraceWriter(const Run& run, const TraceOptions& options, Writer& out)
      : info_(run.info()),
        out_(out),
        every_(options.every),
        last_tick_(run.last_tick()),
        decimals_(options.precision),
        filter_(options.only) {
    const std::vector<std::string> names = column_names(info_);
    columns_ = chosen_columns(names, options.columns);
    for (const TraceColumn column : columns_)
      buffer_ += names[static_cast<std::size_t>(column)] + ',';
    buffer_.back() = '\n';
    for (const std::string& name : info_.state_names) {
      longest_state_ = std::max(longest_state_, state_cells_.emplace_back(csv_cell(name)).size());
    }
    used_ = buffer_.size();
    double step = 1;
    for (int i = 0; i < options.precision; ++i) step /= 10;
    prints_as_half_turn_ = -180 + step / 2;
  }

  [[nodiscard]] FrameParts parts() const override {
    return {.extras =
                *std::max_element(columns_.begin(), columns_.end()) >= TraceColumn::first_extra};
  }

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

  char* write_cell(const Frame& frame, std::size_t row, TraceColumn column, std::string_view id,
                   char* out) const {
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

  void write_row(const Frame& frame, std::size_t row, std::string_view id) {
    const std::size_t room =
        used_ + id.size() + longest_state_ + columns_.size() * (Decimals::kMaxBytes + 1);
    if (buffer_.size() < room) buffer_.resize(room * 2);
    char* out = buffer_.data() + used_;
    for (const TraceColumn column : columns_) {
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
  Writer& out_;
  std::int64_t every_;
  std::int64_t last_tick_;
  Decimals decimals_;
  double prints_as_half_turn_ = 0;  ///< A rotation up to this would be rounded to -180.
  IdFilter filter_;
  std::vector<TraceColumn> columns_;
  std::vector<RowId> rows_;
  std::vector<std::string> state_cells_;
  std::size_t longest_state_ = 0;
  std::string tick_;
  std::string buffer_;
  std::size_t used_ = 0;
};

}  // namespace

std::unique_ptr<FrameSink> make_trace_writer(const Run& run, const TraceOptions& options,
                                             Writer& out) {
  return std::make_unique<TraceWriter>(run, options, out);
}

}  // namespace sortie
