#include "trace/spool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "formats/source/codes.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "os/platform.hpp"
#include "runtime/math/trig.hpp"
#include "runtime/support/limits.hpp"
#include "trace/reader.hpp"

namespace sortie {

namespace {

struct SnapshotHead {
  std::int64_t tick = 0;
  std::uint64_t samples = 0;
};

/// Undoes the `'` that keeps a spreadsheet from running an id as a formula.
std::string_view without_formula_guard(std::string_view id) {
  const bool is_guarded = id.size() > 1 && id[0] == '\'' && id.find_first_of("=+-@") == 1;
  return is_guarded ? id.substr(1) : id;
}

/// Zeros at the end do not count, since a game that snaps to pixels may still write 3.0000.
int decimals_of(std::string_view number) {
  int decimals = 0;
  for (auto digit = number.rbegin(); digit != number.rend(); ++digit) {
    if (*digit == '.' || *digit == ',') return decimals;
    if (decimals > 0 || *digit != '0') ++decimals;
  }
  return 0;
}

}  // namespace

Spool::Spool(std::string name) : name_(std::move(name)), file_(os::open_scratch(), std::fclose) {
  require(file_ != nullptr);
}

void Spool::require(bool has_worked) const {
  if (has_worked) return;
  fail_file(code::kIo, name_,
            "cannot keep the trace in a temporary file: " + std::generic_category().message(errno),
            "TMPDIR names the folder for it");
}

std::uint32_t Spool::number_of(std::string_view id) {
  if (const auto found = numbers_.find(id); found != numbers_.end()) return found->second;
  if (std::ssize(ids_) == limits::kLiveThings) {
    fail_file(
        code::kLimit, name_,
        fmt::format("the trace passes the limit of {} ids", with_commas(limits::kLiveThings)));
  }
  const auto number = static_cast<std::uint32_t>(ids_.size());
  return numbers_[ids_.emplace_back(id)] = number;
}

void Spool::append(const Snapshot& snapshot) {
  const SnapshotHead head{snapshot.tick, snapshot.samples.size()};
  require(std::fwrite(&head, sizeof head, 1, file_.get()) == 1);
  require(head.samples == 0 || std::fwrite(snapshot.samples.data(), sizeof(Sample), head.samples,
                                           file_.get()) == head.samples);
  size_ += sizeof head + head.samples * sizeof(Sample);
  if (first_tick < 0) first_tick = snapshot.tick;
  last_tick = snapshot.tick;
}

bool Spool::read(std::uint64_t& offset, Snapshot& snapshot) const {
  if (offset >= size_) return false;
  const std::lock_guard lock(mutex_);
  require(position_ == offset || os::seek(file_.get(), offset));
  SnapshotHead head;
  require(std::fread(&head, sizeof head, 1, file_.get()) == 1);
  snapshot.tick = head.tick;
  snapshot.samples.resize(head.samples);
  require(head.samples == 0 || std::fread(snapshot.samples.data(), sizeof(Sample), head.samples,
                                          file_.get()) == head.samples);
  position_ = offset += sizeof head + head.samples * sizeof(Sample);
  return true;
}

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
  Snapshot snapshot;
  std::vector<std::int64_t> last_seen;  // By id.
  while (reader.next_tick()) {
    if (reader.tick() > limits::kTicks) {
      refuse(code::kLimit, 0,
             fmt::format("tick {} is past the limit of {}", reader.tick(),
                         with_commas(limits::kTicks)));
    }
    snapshot.tick = reader.tick();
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
      if (std::exchange(last_seen[sample.id], snapshot.tick) == snapshot.tick) {
        refuse(code::kBadTrace, row,
               fmt::format("tick {} has two rows for {}", snapshot.tick, in_quotes(id)));
      }
      sample.position = point(row, position);
      if (spool->has_velocity) {
        sample.velocity = point(row, velocity);
        spool->decimals = std::max({spool->decimals, decimals_of(reader.cell(row, position[0])),
                                    decimals_of(reader.cell(row, position[1]))});
      }
      if (rotation)
        sample.rotation = static_cast<float>(wrap_degrees(reader.number(row, *rotation)));
    }
    spool->append(snapshot);
  }
  if (spool->ids().empty()) fail_file(code::kBadTrace, name, "the file has a header but no rows");
  return spool;
}

}  // namespace sortie
