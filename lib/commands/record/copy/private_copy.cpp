#include "commands/record/copy/private_copy.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <thread>

#include "formats/files/file_system.hpp"
#include "formats/source/diagnostics.hpp"
#include "os/native_path.hpp"
#include "os/platform.hpp"

namespace sortie::record {
namespace {

/// A file of a copy to play in.
struct PlacedFile {
  std::uint64_t version = 0;  ///< Of the overlay's file, or the stamp of the imported copy's.
  std::uint64_t stamp = 0;    ///< The file's own, before any game ran.
};

using PlayLedger = Ledger<std::uint64_t, PlacedFile>;

std::string cache_folder(const std::string& spare_folder) {
  const std::string named = os::environment_value("SORTIE_CACHE");
  const std::string usual = os::user_cache_folder();
  if (named.empty() && usual.empty()) return spare_folder;
  const std::string folder = (named.empty() ? usual + "/sortie" : named) + "/projects";
  if (!named.empty()) make_folder(folder);
  std::error_code error;
  std::filesystem::create_directories(native_path(folder), error);
  return named.empty() && (error || !os::is_writable(folder)) ? spare_folder
                                                              : os::real_path(folder);
}

/// Removes the copies of projects that have gone, and those unused for a month.
void prune_cache(const std::string& cache) {
  const std::chrono::nanoseconds oldest =
      std::chrono::system_clock::now().time_since_epoch() - std::chrono::days(30);
  for (const os::FolderEntry& home : os::list_folder(cache, os::Stamps::yes).entries) {
    const std::string folder = fmt::format("{}/{}/", cache, home.name);
    const std::string project = read_start(folder + "project");
    // Each run writes that file afresh, which gives its folder a new time.
    if (project.empty() || (home.stamp.modified > oldest.count() && disk().is_folder(project)))
      continue;
    std::vector<std::unique_ptr<os::FileLock>> locks;
    for (const os::FolderEntry& entry : os::list_folder(folder).entries) {
      if (entry.name.ends_with(".lock")) locks.push_back(os::try_lock(folder + entry.name));
    }
    if (std::ranges::count(locks, nullptr, &std::unique_ptr<os::FileLock>::get) == 0)
      remove_entry(folder);
  }
}

std::string make_home(const std::string& cache, const std::string& project,
                      const std::string& engine_version) {
  constexpr std::uint64_t kLayout = 1;  // Of the ledgers, and of the facts in them.
  const std::uint64_t digest =
      digest_after(digest_after(kLayout, os::real_path(project)), engine_version);
  std::string home = fmt::format("{}/{:016x}", cache, digest);
  if (!disk().is_folder(home)) prune_cache(cache);
  make_folder(home);
  return home;
}

/// A cache that lies inside the project is no part of it.
CopySource without_cache(CopySource source, const std::string& home) {
  const std::filesystem::path cache = native_path(home).parent_path();
  source.left_out.push_back(
      cache.lexically_relative(native_path(os::real_path(source.folder))).generic_string() + "/");
  return source;
}

/// Null while another run has the lock.
std::unique_ptr<os::FileLock> lock_if_free(const std::string& path) {
  std::unique_ptr<os::FileLock> lock = os::try_lock(path);
  if (const int cause = errno; !lock && cause != EWOULDBLOCK) {
    fail_file(code::kIo, path,
              "cannot lock the project's private copy: " + std::generic_category().message(cause),
              "SORTIE_CACHE names the place for it");
  }
  return lock;
}

/// Only the editor reads these.
bool is_needed_in_play(std::string_view path) {
  return path != ".godot/editor/" && !(path.starts_with(".godot/") && path.ends_with(".md5"));
}

/// By path, the version of everything that a copy to play in must hold.
std::map<std::string, std::uint64_t, std::less<>> wanted_versions(const std::string& imported,
                                                                  const Overlay& overlay) {
  std::map<std::string, std::uint64_t, std::less<>> versions;
  for (const auto& [path, listed] : list_below(imported, is_needed_in_play))
    versions.emplace_hint(versions.end(), path, listed.stamp);
  for (const auto& [path, file] : overlay) {
    if (!versions.insert_or_assign(path, file.version).second) continue;
    for (std::size_t slash = path.find('/'); slash != path.npos; slash = path.find('/', slash + 1))
      versions.try_emplace(path.substr(0, slash + 1));
  }
  return versions;
}

}  // namespace

PrivateCopy::PrivateCopy(const CopySource& source, const std::string& engine_version,
                         const std::string& spare_folder, Importer importer)
    : home_(make_home(cache_folder(spare_folder), source.folder, engine_version)),
      imported_(without_cache(source, home_), home_),
      importer_(std::move(importer)) {
  const auto lock = lock_imported();
  write_afresh(home_ + "/project", os::real_path(source.folder));
  imported_.update();
  if (imported_.needs_import()) import();
}

std::unique_ptr<os::FileLock> PrivateCopy::lock_imported() const {
  while (!os::Uninterrupted::is_awaited()) {
    if (auto lock = lock_if_free(home_ + "/imported.lock")) return lock;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  fail_file(code::kIo, home_, "interrupted while another run had the project's private copy");
}

void PrivateCopy::import() {
  imported_.prepare_import();
  imported_.finish_import(importer_(imported_.folder()));
}

void PrivateCopy::import_assets() {
  const auto lock = lock_imported();
  imported_.update();  // Another run may have imported them meanwhile.
  if (imported_.has_unimported_assets() || imported_.needs_import()) import();
}

const std::string& PrivateCopy::set_up(const Overlay& overlay) {
  const auto lock = lock_imported();
  for (int number = 1; !folder_lock_; ++number) {
    folder_ = fmt::format("{}/play-{}", home_, number);
    folder_lock_ = lock_if_free(folder_ + ".lock");
  }
  make_folder(folder_);
  const auto list_own = [&] { return list_below(folder_, [](std::string_view) { return true; }); };
  const auto versions = wanted_versions(imported_.folder(), overlay);
  const Listing present = list_own();
  for (const auto& [path, listed] : present) {
    if (!versions.contains(path)) remove_entry(folder_ + "/" + path);
  }

  PlayLedger ledger = PlayLedger::read(folder_ + ".ledger").value_or(PlayLedger{});
  bool has_changed = false;
  for (const auto& [path, version] : versions) {
    const auto listed = present.find(path);
    const auto placed = ledger.rows.find(path);
    if (listed != present.end() && placed != ledger.rows.end() &&
        placed->second.version == version && placed->second.stamp == listed->second.stamp) {
      continue;
    }
    has_changed = true;
    if (path.ends_with('/')) {
      make_folder(folder_ + "/" + path);
    } else if (const auto file = overlay.find(path); file != overlay.end()) {
      write_afresh(folder_ + "/" + path, file->second.bytes());
    } else {
      copy_afresh(imported_.folder() + "/" + path, folder_ + "/" + path);
    }
  }
  if (!has_changed) return folder_;
  ledger.rows.clear();
  for (const auto& [path, listed] : list_own()) {
    if (const auto wanted = versions.find(path); wanted != versions.end())
      ledger.rows.emplace_hint(ledger.rows.end(), path, PlacedFile{wanted->second, listed.stamp});
  }
  ledger.write(folder_ + ".ledger");
  return folder_;
}

}  // namespace sortie::record
