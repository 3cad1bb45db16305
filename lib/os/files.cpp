#include "os/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <random>
#include <utility>
#include <vector>

#include "os/interruption.hpp"
#include "os/native_path.hpp"

namespace sortie::os {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::error_code cause = {errno, std::generic_category()}) {
  throw std::system_error(cause);
}

std::string draft_beside(const fs::path& target) {
  std::random_device entropy;
  const std::string name = fmt::format(".sortie-{:08x}{:08x}.tmp", entropy(), entropy());
  return (target.parent_path() / name).string();
}

constexpr std::size_t kDigestBlock = 1 << 16;

std::size_t digest_with(std::size_t digest, std::string_view block) {
  return digest * 31 + std::hash<std::string_view>()(block);
}

std::optional<std::size_t> digest_of_file(std::FILE* file) {
  if (file == nullptr) return std::nullopt;
  std::size_t digest = 0;
  std::vector<char> block(kDigestBlock);
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file)) {
    digest = digest_with(digest, {block.data(), size});
  }
  return digest;
}

}  // namespace

OpenFile open_to_read(const std::string& path) {
  errno = ENOENT;
  if (path.find('\0') != std::string::npos) return nullptr;
  return OpenFile(path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
}

bool is_special_file(const std::string& path) {
  const auto is_named = [&](std::string_view name) {
    return std::ranges::equal(path, name, [](char a, char b) { return (a | 0x20) == b; });
  };
  if (kIsWindows && (path == "/dev/null" || is_named("nul") || is_named("con"))) return true;
  // These lead to a plain file when the shell has redirected them, and must still be appended to.
  if (path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/")) return true;
  std::error_code ignored;
  return fs::is_other(fs::status(native_path(path), ignored));
}

OpenFile open_special_file(const std::string& path) {
  // So that a suite or a script that was written on Linux runs on Windows too.
  return OpenFile(std::fopen(kIsWindows && path == "/dev/null" ? "NUL" : path.c_str(), "ab"));
}

void end_if_pipe_closed(std::error_code cause) {
  if (kIsWindows && (cause == std::errc::broken_pipe || cause == std::errc::invalid_argument))
    on_interruption(SIGINT);
}

std::size_t digest_of(std::string_view bytes) {
  std::size_t digest = 0;
  for (std::size_t at = 0; at < bytes.size(); at += kDigestBlock) {
    digest = digest_with(digest, bytes.substr(at, kDigestBlock));
  }
  return digest;
}

Replacement::Replacement(const std::string& path, std::optional<Original> original)
    : target_(native_path(real_path(path))), draft_(draft_beside(target_)), original_(original) {
  std::error_code error;
  if (fs::is_directory(target_, error) || path.ends_with('/'))
    fail(std::make_error_code(std::errc::is_a_directory));
  if (fs::exists(target_, error) && !is_writable(target_.string())) fail();
  const fs::path folder = target_.parent_path();
  fs::create_directories(folder, error);
  if (error) fail(error);

  file_.reset(open_unnamed(folder.string()));
  if (!file_) {
    const Uninterrupted meanwhile;
    file_.reset(open_new(draft_.path()));
    if (!file_) fail();
    named_ = true;
  }
  copy_mode(target_.string(), file_.get());
}

void Replacement::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
    fail();
}

// An unnamed file goes with the process, however that ends, but it needs its descriptor. When
// those run short it takes its draft name early, so that any number can wait for their commit.
void Replacement::flush() {
  if (std::exchange(flushed_, true)) return;
  if (std::fflush(file_.get()) != 0) fail();
  if (original_ && !sync_file(file_.get())) fail();
  if (named_ || !can_stay_open(file_.get())) close_as_draft();
}

void Replacement::commit() {
  flush();
  if (file_) close_as_draft();
  written_ = stamp_of(draft_.path());
  if (!original_ || (!original_->stamp && !original_->digest)) return put_in_place();

  // The lock makes runs of sortie take turns. Other programs take no lock, so the file that was
  // displaced is looked at too, and goes back if it was saved at the last moment.
  const OpenFile locked(open_locked(target_.string()));
  if (!is_original(target_.string(), locked.get())) {
    const auto digest = digest_of_file(open_to_read(target_.string()).get());
    if (digest && digest == digest_of_file(open_to_read(draft_.path()).get()))
      return written_.reset();
    throw FileChanged();
  }
  put_in_place();
  if (displaced_ && !is_original(draft_.path(), open_to_read(draft_.path()).get())) {
    undo();
    throw FileChanged();
  }
}

bool Replacement::undo() {
  if (!written_ || stamp_of(target_.string()) != written_)
    return true;  // Another program wrote it.
  std::error_code error;
  if (displaced_) {
    fs::rename(native_path(draft_.path()), target_, error);
  } else {
    fs::remove(target_, error);
  }
  return !error;
}

void Replacement::put_in_place() {
  std::error_code error;
  displaced_ = fs::is_regular_file(target_, error);
  if (displaced_) {
    if (!swap_files(draft_.path(), target_.string())) fail();
    return;
  }
  fs::rename(native_path(draft_.path()), target_, error);
  if (error) fail(error);
}

bool Replacement::is_original(const std::string& path, std::FILE* file) const {
  return original_->digest ? digest_of_file(file) == original_->digest
                           : stamp_of(path) == original_->stamp;
}

void Replacement::close_as_draft() {
  const Uninterrupted meanwhile;
  if (!named_ && !name_file(file_.get(), draft_.path())) fail();
  named_ = true;
  if (std::fclose(file_.release()) != 0) fail();
}

}  // namespace sortie::os
