#pragma once

#include <map>
#include <set>

#include "formats/files/files.hpp"
#include "runtime/trace/track.hpp"

namespace sortie {

/// The tracks of some ids in a CSV of `tick,x,y`, perhaps with `id` and `rotation`. The empty id
/// stands for the one thing of a file that follows only one.
class TrackFile {
 public:
  using Ids = std::set<std::string, std::less<>>;

  /// Streams the file once a job for these ids. Throws `Error` at the line that is wrong, or at
  /// `named_at` for a missing file.
  static const TrackFile& read(Files& files, const std::string& path, const Ids& ids,
                               Span named_at);

  /// Throws `Error`, at `named_at`, if the file has no rows for that id, which was asked for.
  [[nodiscard]] Track track(std::string_view id, Span named_at) const;

 private:
  TrackFile(std::unique_ptr<Reader> input, std::string path, const Ids& ids);

  std::string path_;
  bool has_ids_ = false;
  std::vector<std::string> some_ids_;  ///< The first that the file has, for messages.
  std::map<std::string, std::shared_ptr<Track::Rows>, std::less<>> tracks_;
};

inline Track read_track(Files& files, const std::string& path, const std::string& id = {}) {
  return TrackFile::read(files, path, {id}, {}).track(id, {});
}

}  // namespace sortie
