#include "commands/record/copy/cache_files.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <chrono>
#include <filesystem>
#include <fstream>

#include "formats/source/diagnostics.hpp"
#include "os/folders.hpp"
#include "os/native_path.hpp"
#include "os/platform.hpp"

namespace sortie::record {
namespace {

namespace fs = std::filesystem;

class Lister {
 public:
  Lister(const std::string& root, const std::function<bool(std::string_view)>& wanted)
      : root_(root + "/"), wanted_(wanted) {}

  Listing list() && {
    enter("", true);
    return std::move(listing_);
  }

 private:
  void enter(const std::string& folder, bool is_seen) {
    std::vector<os::FolderEntry> entries = os::list_folder(root_ + folder, os::Stamps::yes).entries;
    std::erase_if(entries,
                  [](const os::FolderEntry& entry) { return !entry.is_file && !entry.is_folder; });
    const auto hides_folder = [](const os::FolderEntry& entry) {
      return entry.name == ".gdignore" || entry.name == "project.godot";
    };
    if (!folder.empty() && std::ranges::any_of(entries, hides_folder)) is_seen = false;
    open_.push_back(folder);
    for (const os::FolderEntry& entry : entries) {
      std::string path = folder + entry.name + (entry.is_folder ? "/" : "");
      if (!wanted_(path) || (entry.is_folder && entry.is_link && leads_back(path))) continue;
      ListedFile file{.is_seen = is_seen && !entry.name.starts_with('.')};
      if (entry.is_folder) {
        enter(path, file.is_seen);
      } else {
        const auto parts = std::bit_cast<std::array<char, sizeof entry.stamp>>(entry.stamp);
        file.stamp = digest_after(0, {parts.data(), parts.size()});
        file.is_recent = entry.stamp.changed > recent_from_;
      }
      listing_.emplace(std::move(path), file);
    }
    open_.pop_back();
  }

  [[nodiscard]] bool leads_back(std::string_view link) const {
    const auto real = [&](std::string_view folder) {
      return native_path(os::real_path(root_ + std::string(folder) + ".")) / "";
    };
    const std::string target = real(link).generic_string();
    return std::ranges::any_of(open_, [&](const std::string& folder) {
      return real(folder).generic_string().starts_with(target);
    });
  }

  std::string root_;
  const std::function<bool(std::string_view)>& wanted_;
  /// The coarsest file system in use keeps times to two seconds.
  std::int64_t recent_from_ =
      std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch() -
                               std::chrono::seconds(2))
          .count();
  std::vector<std::string> open_;
  Listing listing_;
};

void require_written(const std::error_code& error, const std::string& path) {
  if (!error) return;
  fail_file(code::kIo, path, "cannot write the project's private copy: " + error.message(),
            "SORTIE_CACHE names the place for it");
}

/// Calls `take` with each block of a file, until it returns false. False if reading fails.
bool read_blocks(const std::string& path, const std::function<bool(std::string_view)>& take) {
  std::ifstream file(native_path(path), std::ios::binary);
  std::array<char, 1 << 15> block;  // NOLINT(*-member-init)
  while (file) {
    file.read(block.data(), block.size());
    if (!take({block.data(), static_cast<std::size_t>(file.gcount())})) return true;
  }
  return file.eof();
}

}  // namespace

Listing list_below(const std::string& folder, const std::function<bool(std::string_view)>& wanted) {
  return Lister(folder, wanted).list();
}

std::uint64_t digest_after(std::uint64_t before, std::string_view text) {
  return std::rotl(before * 0x9E3779B97F4A7C15U, 29) ^ std::hash<std::string_view>()(text);
}

std::optional<std::uint64_t> digest_of_contents(const std::string& path) {
  std::uint64_t digest = 0;
  const auto take = [&](std::string_view block) {
    digest = digest_after(digest, block);
    return true;
  };
  return read_blocks(path, take) ? std::optional(digest) : std::nullopt;
}

std::string read_start(const std::string& path, std::size_t limit) {
  std::string bytes;
  read_blocks(path, [&](std::string_view block) {
    return bytes.append(block.substr(0, limit - bytes.size())).size() < limit;
  });
  return bytes;
}

void make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(native_path(path), error);
  require_written(error, path);
}

void write_afresh(const std::string& path, std::string_view bytes) {
  remove_entry(path);
  std::ofstream file(native_path(path), std::ios::binary);
  if (!(file << bytes).flush()) require_written({errno, std::generic_category()}, path);
}

void copy_afresh(const std::string& from, const std::string& to) {
  remove_entry(to);
  std::error_code error;
  fs::copy_file(native_path(from), native_path(to), error);
  if (!error)
    fs::permissions(native_path(to), fs::perms::owner_write, fs::perm_options::add, error);
  require_written(error, to);
}

void remove_entry(const std::string& path) {
  // With its slash, the path of a link to a folder would stand for that folder.
  const fs::path entry = native_path(path.substr(0, path.size() - (path.ends_with('/') ? 1 : 0)));
  std::error_code error;
  if (fs::remove(entry, error) || !error || os::is_link(entry.string())) return;
  for (const os::FolderEntry& inner : os::list_folder(entry.string()).entries)
    remove_entry(entry.string() + "/" + inner.name);
  fs::remove(entry, error);
}

}  // namespace sortie::record
