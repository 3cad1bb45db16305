#include "formats/files/file_streams.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <random>
#include <utility>
#include <vector>

#include "formats/files/archive.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "os/interruption.hpp"
#include "os/native_path.hpp"
#include "os/platform.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

constexpr const char* kHeldOpen = "another program has it open";
constexpr const char* kCloseIt = "Excel keeps a file to itself: close it there, and run this again";

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail_to_write(const std::string& path, std::error_code cause = last_error()) {
  // Windows has no signal for a reader that has gone, such as `more`, which is no error of ours.
  const bool is_closed_pipe =
      cause == std::errc::broken_pipe || cause == std::errc::invalid_argument;
  if (os::kIsWindows && path == "<stdout>" && is_closed_pipe) os::on_interruption(SIGINT);
  if (os::is_held_open(path))
    fail_file(code::kIo, path, "cannot write: " + std::string(kHeldOpen), kCloseIt);
  fail_file(code::kIo, path, "cannot write: " + cause.message());
}

[[noreturn]] void fail_reading(const std::string& path, Span named_at, const std::string& cause,
                               const std::string& hint) {
  if (named_at.source == nullptr) fail_file(code::kIo, path, "cannot read: " + cause, hint);
  fail(code::kMissingFile, named_at, fmt::format("cannot read {}: {}", in_quotes(path), cause),
       !hint.empty() ? hint : "a path is relative to the file that holds it");
}

class ArchiveReader final : public Reader {
 public:
  explicit ArchiveReader(std::string bytes) : bytes_(std::move(bytes)), rest_(bytes_) {}
  std::size_t read(std::span<char> buffer) override { return rest_.read(buffer); }

 private:
  std::string bytes_;
  BytesReader rest_;
};

class FileReader final : public Reader {
 public:
  FileReader(std::string path, Span named_at, std::function<std::string()> in_another_case)
      : path_(std::move(path)), named_at_(named_at), in_another_case_(std::move(in_another_case)) {
    errno = ENOENT;
    if (path_.find('\0') == std::string::npos) {
      file_.reset(path_ == "-" ? stdin : std::fopen(path_.c_str(), "rb"));
    }
    if (!file_) fail_to_read();
  }

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file_.get());
    if (std::ferror(file_.get()) != 0) fail_to_read();
    return count;
  }

 private:
  [[noreturn]] void fail_to_read() const {
    const std::error_code error = last_error();
    const bool is_held = os::is_held_open(path_);
    const std::string cause = is_held ? kHeldOpen
                              : is_folder(path_)
                                  ? std::make_error_code(std::errc::is_a_directory).message()
                                  : error.message();
    const std::string other = in_another_case_();
    const std::string hint = is_held ? kCloseIt
                             : other.empty()
                                 ? ""
                                 : fmt::format("case matters here: there is {}", in_quotes(other));
    fail_reading(path_, named_at_, cause, hint);
  }

  std::string path_;
  Span named_at_;
  std::function<std::string()> in_another_case_;
  OpenFile file_;
};

class SpecialFile final : public Output {
 public:
  explicit SpecialFile(const std::string& path)
      : file_(std::fopen(path.c_str(), "ab")), writer_(file_.get(), path) {
    if (!file_) fail_to_write(path);
  }
  void write(std::string_view bytes) override { writer_.write(bytes); }
  void flush() override { writer_.flush(); }
  void commit() override { writer_.flush(); }

 private:
  OpenFile file_;
  StdioWriter writer_;
};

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

OpenFile open_to_read(const std::string& path) { return OpenFile(std::fopen(path.c_str(), "rb")); }

class Replacement final : public Output {
 public:
  Replacement(std::string path, std::optional<Original> original,
              std::function<void()> before_commit)
      : path_(std::move(path)),
        target_(native_path(resolved_path(path_))),
        draft_(draft_beside(target_)),
        original_(original),
        before_commit_(std::move(before_commit)) {
    std::error_code error;
    if (is_folder(path_) || path_.ends_with('/')) {
      fail_to_write(path_, std::make_error_code(std::errc::is_a_directory));
    }
    if (fs::exists(target_, error) && !os::is_writable(target_.string())) fail_to_write(path_);
    const fs::path folder = target_.parent_path();
    fs::create_directories(folder, error);
    if (error) fail_to_write(path_, error);

    file_.reset(os::open_unnamed(folder.string()));
    if (!file_) {
      const os::Uninterrupted meanwhile;
      file_.reset(os::open_new(draft_.path()));
      if (!file_) fail_to_write(path_);
      named_ = true;
    }
    os::copy_mode(target_.string(), file_.get());
  }

  void write(std::string_view bytes) override { StdioWriter(file_.get(), path_).write(bytes); }

  // An unnamed file goes with the process, however that ends, but it needs its descriptor. When
  // those run short it takes its draft name early, so that any number can wait for their commit.
  void flush() override {
    if (std::exchange(flushed_, true)) return;
    if (std::fflush(file_.get()) != 0) fail_to_write(path_);
    if (original_ && !os::sync_file(file_.get())) fail_to_write(path_);
    if (named_ || !os::can_stay_open(file_.get())) close_as_draft();
  }

  void commit() override {
    before_commit_();
    flush();
    if (file_) close_as_draft();
    written_ = stamp_of(draft_.path());
    if (!original_ || (!original_->stamp && !original_->digest)) return put_in_place();

    // The lock makes runs of sortie take turns. Other programs take no lock, so the file that was
    // displaced is looked at too, and goes back if it was saved at the last moment.
    const OpenFile locked(os::open_locked(target_.string()));
    if (!is_original(target_.string(), locked.get())) {
      if (holds_the_draft_already()) return written_.reset();
      fail_changed();
    }
    put_in_place();
    if (displaced_ && !is_original(draft_.path(), open_to_read(draft_.path()).get())) {
      undo();
      fail_changed();
    }
  }

  bool undo() override {
    if (!written_ || stamp_of(target_.string()) != written_) return true;  // It is not ours.
    std::error_code error;
    if (displaced_) {
      fs::rename(native_path(draft_.path()), target_, error);
    } else {
      fs::remove(target_, error);
    }
    return !error;
  }

 private:
  void put_in_place() {
    std::error_code error;
    displaced_ = fs::is_regular_file(target_, error);
    if (displaced_) {
      if (!os::swap_files(draft_.path(), target_.string())) fail_to_write(path_);
      return;
    }
    fs::rename(native_path(draft_.path()), target_, error);
    if (error) fail_to_write(path_, error);
  }

  [[nodiscard]] bool is_original(const std::string& path, std::FILE* file) const {
    return original_->digest ? digest_of_file(file) == original_->digest
                             : stamp_of(path) == original_->stamp;
  }

  [[nodiscard]] bool holds_the_draft_already() const {
    const auto digest = digest_of_file(open_to_read(target_.string()).get());
    return digest && digest == digest_of_file(open_to_read(draft_.path()).get());
  }

  [[noreturn]] void fail_changed() const {
    fail_file(code::kIo, path_, "the file changed after it was read, so it was not replaced",
              "run the command again");
  }

  void close_as_draft() {
    const os::Uninterrupted meanwhile;
    if (!named_ && !os::name_file(file_.get(), draft_.path())) fail_to_write(path_);
    named_ = true;
    if (std::fclose(file_.release()) != 0) fail_to_write(path_);
  }

  std::string path_;
  fs::path target_;
  os::DraftName draft_;
  std::optional<Original> original_;
  std::optional<FileStamp> written_;
  bool displaced_ = false;  ///< The draft name holds the file that was replaced.
  std::function<void()> before_commit_;
  bool flushed_ = false;
  bool named_ = false;  ///< The file has its draft name.
  OpenFile file_;
};

}  // namespace

void StdioWriter::write(std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail_to_write(name_);
}

void StdioWriter::flush() {
  if (std::fflush(stream_) != 0) fail_to_write(name_);
}

std::unique_ptr<Reader> open_reader(const std::string& path, Span named_at,
                                    std::function<std::string()> in_another_case) {
  if (Archive* archive = MountedArchive::current()) {
    std::optional<std::string> bytes = archive->read(path);
    if (!bytes) fail_reading(path, named_at, std::generic_category().message(ENOENT), {});
    return std::make_unique<ArchiveReader>(std::move(*bytes));
  }
  return std::make_unique<FileReader>(path, named_at, std::move(in_another_case));
}

std::string resolved_path(const std::string& path) { return os::real_path(path); }

bool is_special_file(const std::string& path) {
  if (os::kIsWindows &&
      (path == "/dev/null" || lower_case(path) == "nul" || lower_case(path) == "con"))
    return true;
  // These lead to a plain file when the shell has redirected them, and must still be appended to.
  if (path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/")) return true;
  std::error_code ignored;
  return fs::is_other(fs::status(native_path(path), ignored));
}

std::unique_ptr<Output> open_special_file(const std::string& path) {
  // So that a suite or a script that was written on Linux runs on Windows too.
  return std::make_unique<SpecialFile>(os::kIsWindows && path == "/dev/null" ? "NUL" : path);
}

std::optional<FileStamp> stamp_of(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(native_path(path), error);
  if (error) return std::nullopt;
  return FileStamp{size, fs::last_write_time(native_path(path), error).time_since_epoch().count()};
}

std::size_t digest_of(std::string_view bytes) {
  std::size_t digest = 0;
  for (std::size_t at = 0; at < bytes.size(); at += kDigestBlock) {
    digest = digest_with(digest, bytes.substr(at, kDigestBlock));
  }
  return digest;
}

std::unique_ptr<Output> open_replacement(const std::string& path, std::optional<Original> original,
                                         std::function<void()> before_commit) {
  return std::make_unique<Replacement>(path, original, std::move(before_commit));
}

void commit_together(std::span<const std::unique_ptr<Output>> outputs) {
  for (const std::unique_ptr<Output>& output : outputs) {
    if (output) output->flush();
  }
  const os::Uninterrupted until_all_are_in_place;
  std::size_t done = 0;
  try {
    for (; done < outputs.size(); ++done) {
      if (outputs[done]) outputs[done]->commit();
    }
  } catch (const Error& error) {
    std::int64_t stuck = 0;
    while (done-- > 0) stuck += outputs[done] && !outputs[done]->undo() ? 1 : 0;
    if (stuck == 0) throw;
    Diagnostic diagnostic = error.diagnostic();
    diagnostic.hint = counted(stuck, "file") + " written before this one could not be put back";
    throw Error(std::move(diagnostic));
  }
}

}  // namespace sortie
