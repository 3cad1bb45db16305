#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sortie {

/// Files that are not on the disk, such as those in a game's own pack.
class Archive {
 public:
  virtual ~Archive() = default;

  /// Nothing if there is no such file.
  virtual std::optional<std::string> read(const std::string& path) = 0;
  /// The names in a folder, with a `/` after each that is a folder. Nothing if there is none.
  virtual std::optional<std::vector<std::string>> list(const std::string& folder) = 0;
};

/// While it lives, whatever this thread reads, lists or looks for comes from an archive, and
/// nothing from the disk. Null stands for the disk.
class MountedArchive {
 public:
  explicit MountedArchive(Archive* archive);
  MountedArchive(const MountedArchive&) = delete;
  MountedArchive& operator=(const MountedArchive&) = delete;
  ~MountedArchive();

  /// This thread's, or null.
  static Archive* current();

 private:
  Archive* earlier_;
};

}  // namespace sortie
