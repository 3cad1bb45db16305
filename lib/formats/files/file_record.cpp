#include "formats/files/file_record.hpp"

#include <filesystem>
#include <utility>

#include "formats/files/paths.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "os/folders.hpp"
#include "os/native_path.hpp"
#include "os/platform.hpp"

namespace sortie {
namespace {

/// The same for any two names that a file system without case takes for one.
std::string name_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char c) { return static_cast<unsigned char>(c) >= 0x80; });
  return key;
}

}  // namespace

FileRecord::Entry& FileRecord::entry_for(const std::string& path) {
  const std::lock_guard lock(mutex_);
  return entries_[path];
}

std::shared_ptr<LoadedFile> FileRecord::load(const std::string& path, bool is_referred_to,
                                             const std::function<std::string()>& read) {
  constexpr std::uint64_t kBytesAlwaysKept = 1 << 18;
  Entry& entry = entry_for(path);
  const std::lock_guard lock(entry.loading);
  std::shared_ptr<LoadedFile> file = entry.file.lock();
  bool keep = is_referred_to || entry.was_loaded || path == "-";
  if (!file) {
    file = std::make_shared<LoadedFile>(path == "-" ? "<stdin>" : path, read());
    entry.file = file;
    entry.was_loaded = true;
    keep = loaded_bytes_.fetch_add(file->source.bytes().size()) < kBytesAlwaysKept || keep;
  }
  if (keep) entry.kept = file;
  return file;
}

std::shared_ptr<const void> FileRecord::streamed(
    const std::string& path, const ParseKey& key,
    const std::function<std::shared_ptr<const void>()>& parse) {
  Entry& entry = entry_for(path);
  const std::lock_guard lock(entry.loading);
  std::shared_ptr<const void>& result = entry.streamed[key];
  if (!result) result = parse();
  return result;
}

std::string FileRecord::in_another_case(const std::string& path) {
  namespace fs = std::filesystem;
  const std::lock_guard lock(mutex_);
  fs::path found;
  std::error_code error;
  for (const fs::path& step : native_path(path)) {
    if (fs::exists(found / step, error)) {
      found /= step;
      continue;
    }
    const auto [listing, is_new] = listings_.try_emplace(found.string());
    if (is_new) {
      for (const os::FolderEntry& entry :
           os::list_folder(found.empty() ? "." : found.string()).entries)
        listing->second[lower_case(entry.name)] = entry.name;
    }
    const auto other = listing->second.find(lower_case(step.string()));
    if (other == listing->second.end()) return {};
    found /= other->second;
  }
  return found != path && disk().is_plain_file(found.string()) ? found.generic_string() : "";
}

void FileRecord::add_input(const std::string& path) {
  if (path == "-") return protect("/dev/stdin");  // The shell may have redirected a file to it.
  const std::optional<os::FileStamp> now = os::stamp_of(path);
  const std::lock_guard lock(mutex_);
  const auto [input, is_new] = inputs_.try_emplace(path, now);
  if (is_new) unresolved_inputs_.push_back(path);
  if (input->second && input->second != now) {
    fail_file(code::kIo, path, "the file changed while it was in use", "run the command again");
  }
  input->second = now;
}

void FileRecord::protect(const std::string& path) {
  const std::lock_guard lock(mutex_);
  unresolved_inputs_.push_back(path);
}

// Resolving a path takes a system call for each step, so an input waits until something of its name
// is written. A link, or one of Windows' short names, may stand for a file of any name.
bool FileRecord::is_input(const std::string& path) {
  const std::lock_guard lock(mutex_);
  for (std::string& input : std::exchange(unresolved_inputs_, {})) {
    const std::string name = file_name_of(input);
    if (os::is_link(input) || name.find('~') != name.npos || name.ends_with('.')) {
      resolved_inputs_.insert(os::real_path(input));
    } else {
      inputs_by_name_.emplace(name_key(name), std::move(input));
    }
  }
  const std::string resolved = os::real_path(path);
  const auto [first, last] = inputs_by_name_.equal_range(name_key(file_name_of(resolved)));
  for (auto input = first; input != last; ++input)
    resolved_inputs_.insert(os::real_path(input->second));
  inputs_by_name_.erase(first, last);
  return resolved_inputs_.contains(resolved);
}

bool FileRecord::add_output(const std::string& path) {
  const std::lock_guard lock(mutex_);
  outputs_.insert(path);
  return resolved_outputs_.insert(os::real_path(path)).second;
}

std::optional<os::FileStamp> FileRecord::forget(const std::string& path) {
  Entry& entry = entry_for(path);
  const std::scoped_lock lock(entry.loading, mutex_);
  entry.file.reset();
  entry.kept.reset();
  const auto input = inputs_.find(path);
  return input == inputs_.end() ? std::nullopt : std::exchange(input->second, std::nullopt);
}

std::vector<std::string> FileRecord::inputs() {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> paths;
  paths.reserve(inputs_.size());
  for (const auto& [path, stamp] : inputs_) paths.push_back(path);
  return paths;
}

std::vector<std::string> FileRecord::outputs() {
  const std::lock_guard lock(mutex_);
  return {outputs_.begin(), outputs_.end()};
}

}  // namespace sortie
