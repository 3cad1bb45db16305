#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "formats/files/stream.hpp"
#include "formats/source/source.hpp"

namespace sortie {

struct FolderEntry {
  std::string name;
  bool is_file = false;
  bool is_real_folder = false;  ///< A folder, and not a link to one.
  bool is_broken_link = false;
};

/// Where a job's input comes from: the disk, or a game's own pack. A loader gets it from
/// `Files::system`, and reads through that `Files`, which keeps the record.
class FileSystem {
 public:
  /// Gives, after a failure to open a file, the path that differs from it only in case, or empty.
  using OtherCase = std::function<std::string()>;

  virtual ~FileSystem() = default;

  /// Throws `Error`, at `named_at` if another file gave the path.
  [[nodiscard]] virtual std::unique_ptr<Reader> open(const std::string& path, Span named_at,
                                                     const OtherCase& other_case) const = 0;
  [[nodiscard]] virtual bool is_folder(const std::string& path) const = 0;
  [[nodiscard]] virtual bool is_plain_file(const std::string& path) const = 0;
  /// In any order. Throws `Error` if the folder cannot be listed.
  [[nodiscard]] virtual std::vector<FolderEntry> entries_of(const std::string& folder) const = 0;
  /// The one name of a folder, whatever links lead to it.
  [[nodiscard]] virtual std::string real_path(const std::string& path) const { return path; }

  /// The files in `folder` itself, sorted, but for hidden ones.
  [[nodiscard]] std::vector<std::string> files_in(const std::string& folder) const;

  /// Every file below `folder`, sorted. Hidden names and links to folders are passed over.
  [[nodiscard]] std::vector<std::string> files_below(const std::string& folder) const;

  /// As `files_below`, but links to folders are followed, each folder is entered once, and broken
  /// links are listed too. `enters` may refuse a folder below `folder`.
  [[nodiscard]] std::vector<std::string> entries_below(
      const std::string& folder, const std::function<bool(const std::string&)>& enters = {}) const;

  /// The files that a path glob matches, sorted. A plain path gives itself if it exists.
  [[nodiscard]] std::vector<std::string> expand_path_glob(const std::string& glob) const;
};

/// The real disk. Only commands and schemas' catalogues ask it directly.
const FileSystem& disk();

/// Throws the `Error` for a file that cannot be read.
[[noreturn]] void fail_reading(const std::string& path, Span named_at, const std::string& cause,
                               const std::string& hint = {});

}  // namespace sortie
