#pragma once

#include <memory>

#include "commands/record/copy/imported_copy.hpp"
#include "os/folders.hpp"

namespace sortie::record {

/// A file that a game finds in place of the project's, or beside them.
struct OverlayFile {
  std::uint64_t version = 0;           ///< Changes when the bytes would.
  std::function<std::string()> bytes;  ///< Asked for only if the copy has another version.
};

/// By path from the project's folder.
using Overlay = std::map<std::string, OverlayFile, std::less<>>;

/// A project's place in the user's cache. That holds one imported copy, and a copy to play in for
/// each run that goes on at one time.
class PrivateCopy {
 public:
  /// Has the engine import the project in a folder. False if the engine crashed.
  using Importer = std::function<bool(const std::string& folder)>;

  /// Brings the imported copy up to date, and imports it if that cannot wait. Each version of the
  /// engine has its own place. `spare_folder` serves if the user has no cache that can be written.
  PrivateCopy(const CopySource& source, const std::string& engine_version,
              const std::string& spare_folder, Importer importer);

  [[nodiscard]] const ImportedCopy& imported() const { return imported_; }

  /// Imports the assets that have changed, for a game that may need one.
  void import_assets();

  /// The folder to play in, which now holds the imported project under `overlay`, and nothing that
  /// an earlier game wrote. No other run uses it while this object lives.
  const std::string& set_up(const Overlay& overlay);

 private:
  [[nodiscard]] std::unique_ptr<os::FileLock> lock_imported() const;
  void import();

  std::string home_;
  ImportedCopy imported_;
  Importer importer_;
  std::string folder_;
  std::unique_ptr<os::FileLock> folder_lock_;
};

}  // namespace sortie::record
