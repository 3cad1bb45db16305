#include "load/track_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "runtime/math/trig.hpp"
#include "trace/reader.hpp"

namespace sortie {

const TrackFile& TrackFile::read(Files& files, const std::string& path, const Ids& ids,
                                 Span named_at) {
  std::string variant;
  for (const std::string& id : ids) variant += id + '\n';
  return files.streamed<TrackFile>(
      path, named_at,
      [&](std::unique_ptr<Reader> input) { return TrackFile(std::move(input), path, ids); },
      variant);
}

TrackFile::TrackFile(std::unique_ptr<Reader> input, std::string path, const Ids& ids)
    : path_(std::move(path)) {
  constexpr std::size_t kIdsToSuggest = 200;
  TraceReader reader(std::move(input), path_);
  const std::size_t x = reader.require_column("x");
  const std::size_t y = reader.require_column("y");
  const std::optional<std::size_t> rotation = reader.column("rotation");
  has_ids_ = reader.has_ids();
  std::multimap<std::string_view, std::string_view> wanted;  // By the id without any ".0".
  for (const std::string& id : ids) {
    tracks_[id] = std::make_shared<Track::Rows>(Track::Rows{.has_rotation = rotation.has_value()});
    if (!id.empty()) wanted.emplace(without_zero_fraction(id), id);
  }
  const auto add = [&](Track::Rows& rows, std::size_t row) {
    rows.ticks.push_back(reader.tick());
    rows.poses.push_back({{reader.coordinate(row, x), reader.coordinate(row, y)},
                          rotation ? wrap_degrees(reader.number(row, *rotation)) : 0});
  };
  std::set<std::string, std::less<>> seen;
  while (reader.next_tick()) {
    for (std::size_t row = 0; row < reader.rows(); ++row) {
      const std::string_view id = reader.id(row);
      if (seen.size() < kIdsToSuggest && !seen.contains(id))
        some_ids_.push_back(*seen.emplace(id).first);
      for (auto [at, end] = wanted.equal_range(without_zero_fraction(id)); at != end; ++at) {
        if (reader.find(at->second) == row) add(*tracks_.find(at->second)->second, row);
      }
    }
    if (ids.contains("") && seen.size() == 1) add(*tracks_[""], 0);
  }
}

Track TrackFile::track(std::string_view id, Span named_at) const {
  const auto refuse = [&](const std::string& message, const std::string& hint) {
    if (named_at.source == nullptr) fail_file(code::kBadTrace, path_, "the file " + message, hint);
    fail(code::kBadTrace, named_at, in_quotes(path_) + " " + message, hint);
  };
  if (!id.empty() && !has_ids_) {
    refuse(fmt::format("has no id column, so {} picks nothing", in_quotes(id)), "leave the id out");
  }
  if (id.empty() && some_ids_.size() > 1) {
    refuse("follows more than one thing: " + listed(some_ids_),
           "name the id to replay, or keep only its rows, as `sim --only ID` does");
  }
  if (some_ids_.empty()) refuse("has a header but no rows", {});
  const std::shared_ptr<Track::Rows>& rows = tracks_.find(id)->second;
  if (rows->ticks.empty())
    refuse("has no rows for " + in_quotes(id), suggestion(id, some_ids_, "its ids"));
  return Track(rows);
}

}  // namespace sortie
