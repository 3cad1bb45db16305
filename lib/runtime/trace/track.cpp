#include "runtime/trace/track.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "formats/trace/reader.hpp"
#include "runtime/math/trig.hpp"

namespace sortie {
namespace {

/// As for a point in a JSON file: anything larger would overflow a scene's 32-bit floats.
constexpr double kFarthestTrackPoint = 1e30;
constexpr std::size_t kTrackIdsToSuggest = 200;

double track_coordinate(const TraceReader& reader, std::size_t row, std::size_t column) {
  const double value = reader.number(row, column);
  if (std::abs(value) <= kFarthestTrackPoint) return value;
  throw Error(diagnose_file(code::kLimit, reader.name(), reader.line(row),
                            in_quotes(reader.cell(row, column)) + " is past the limit of 1e30"));
}

}  // namespace

Track Track::read(Files& files, const std::string& path, std::string_view id, Span named_at) {
  TraceReader reader(files.stream(path, named_at), path);
  const std::size_t x = reader.require_column("x");
  const std::size_t y = reader.require_column("y");
  const std::optional<std::size_t> rotation = reader.column("rotation");
  const auto refuse = [&](const std::string& message, const std::string& hint) {
    if (named_at.source == nullptr) fail_file(code::kBadTrace, path, message, hint);
    fail(code::kBadTrace, named_at, message, hint);
  };
  if (!id.empty() && !reader.has_ids()) {
    refuse(fmt::format("{} has no id column, so {} picks nothing", in_quotes(path), in_quotes(id)),
           "leave the id out");
  }

  Track track;
  track.has_rotation_ = rotation.has_value();
  std::vector<std::string> seen;
  while (reader.next_tick()) {
    for (std::size_t row = 0; row < std::min(reader.rows(), kTrackIdsToSuggest); ++row) {
      if (seen.size() < kTrackIdsToSuggest && (id.empty() || track.ticks_.empty()) &&
          std::find(seen.begin(), seen.end(), reader.id(row)) == seen.end()) {
        seen.emplace_back(reader.id(row));
      }
    }
    if (id.empty() && seen.size() > 1) {
      refuse(fmt::format("{} follows more than one thing: {}", in_quotes(path), listed(seen)),
             "name the id to replay, or keep only its rows, as `sim --only ID` does");
    }
    const std::optional<std::size_t> row = id.empty() ? 0 : reader.find(id);
    if (!row) continue;
    track.ticks_.push_back(reader.tick());
    track.poses_.push_back({{track_coordinate(reader, *row, x), track_coordinate(reader, *row, y)},
                            rotation ? wrap_degrees(reader.number(*row, *rotation)) : 0});
  }
  if (seen.empty()) refuse(in_quotes(path) + " has a header but no rows", {});
  if (track.ticks_.empty()) {
    refuse(fmt::format("{} has no rows for {}", in_quotes(path), in_quotes(id)),
           suggestion(id, seen, "its ids"));
  }
  return track;
}

TrackPose Track::at(std::int64_t tick) const {
  const std::size_t next = std::lower_bound(ticks_.begin(), ticks_.end(), tick) - ticks_.begin();
  if (next == ticks_.size()) return poses_.back();
  if (next == 0 || ticks_[next] == tick) return poses_[next];
  const TrackPose& from = poses_[next - 1];
  const TrackPose& to = poses_[next];
  const double part = static_cast<double>(tick - ticks_[next - 1]) /
                      static_cast<double>(ticks_[next] - ticks_[next - 1]);
  return {from.position + (to.position - from.position) * part,
          wrap_degrees(from.rotation + wrap_degrees(to.rotation - from.rotation) * part)};
}

}  // namespace sortie
