#pragma once

#include <string>
#include <vector>

#include "commands/record/copy/import_facts.hpp"
#include "commands/record/copy/ledger.hpp"

namespace sortie::record {

/// The project that a copy follows.
struct CopySource {
  std::string folder;
  int major_version = 4;
  /// Paths from that folder, as a `Listing` has them, that are not copied: the job's own outputs.
  std::vector<std::string> left_out;
};

/// A file of the project, as it was copied.
struct CopiedFile {
  std::uint64_t stamp = 0;  ///< The original's. 0 if its bytes must be compared next time.
  std::uint64_t digest = 0;
  ImportFacts facts;
};

/// A copy of a project that the engine imports, and that no game runs in. Whoever uses one holds
/// its lock.
///
/// A changed class or uid needs an import at once, since the engine would use its stale caches with
/// no sign. A changed asset loses its imported form instead, so only a game that loads it waits.
class ImportedCopy {
 public:
  ImportedCopy(CopySource source, const std::string& home);

  [[nodiscard]] const std::string& folder() const { return folder_; }
  /// The project's files, as of the last `update`.
  [[nodiscard]] const Listing& listing() const { return listing_; }
  [[nodiscard]] const auto& files() const { return ledger_.rows; }

  /// Brings the copy up to date, by content.
  void update();

  /// Whether a fresh checkout could play otherwise than this copy, and with no error to show it.
  [[nodiscard]] bool needs_import() const;
  /// Whether an asset has changed since the last import.
  [[nodiscard]] bool has_unimported_assets() const { return ledger_.head.has_unimported != 0; }

  /// Removes the engine's caches, but for the assets that it has imported.
  void prepare_import();
  /// `is_whole` is false if the engine crashed.
  void finish_import(bool is_whole);

 private:
  struct Head {
    std::uint64_t imported_facts = 0;  ///< `digest_of_facts` at the last import.
    std::uint32_t has_unimported = 0;
    std::uint32_t has_new_media = 0;  ///< Some of those have no `.import` file yet.
  };

  [[nodiscard]] Listing list_source() const;
  [[nodiscard]] std::uint64_t digest_of_facts() const;
  void restore_settings() const;
  void begin_change();
  void update_file(const std::string& path, const ListedFile& listed, bool is_there);
  void forget_imports(const Listing& present);

  CopySource source_;
  std::string folder_;
  std::string ledger_path_;
  Ledger<Head, CopiedFile> ledger_;
  Listing listing_;
  std::vector<std::string> changed_assets_;
  std::uint64_t facts_ = 0;
  bool is_changing_ = false;
};

}  // namespace sortie::record
