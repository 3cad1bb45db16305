#include "formats/files/file_streams.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "formats/files/file_system.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "os/folders.hpp"
#include "os/native_path.hpp"

namespace sortie {
namespace {

constexpr const char* kHeldOpen = "another program has it open";
constexpr const char* kCloseIt = "Excel keeps a file to itself: close it there, and run this again";

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail_to_write(const std::string& path, std::error_code cause = last_error()) {
  if (path == "<stdout>") os::end_if_pipe_closed(cause);
  if (os::is_held_open(path))
    fail_file(code::kIo, path, "cannot write: " + std::string(kHeldOpen), kCloseIt);
  fail_file(code::kIo, path, "cannot write: " + cause.message());
}

class FileReader final : public Reader {
 public:
  FileReader(std::string path, Span named_at, FileSystem::OtherCase other_case)
      : path_(std::move(path)),
        named_at_(named_at),
        other_case_(std::move(other_case)),
        file_(os::open_to_read(path_)) {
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
                              : disk().is_folder(path_)
                                  ? std::make_error_code(std::errc::is_a_directory).message()
                                  : error.message();
    const std::string other = other_case_ ? other_case_() : "";
    const std::string hint = is_held ? kCloseIt
                             : other.empty()
                                 ? ""
                                 : fmt::format("case matters here: there is {}", in_quotes(other));
    fail_reading(path_, named_at_, cause, hint);
  }

  std::string path_;
  Span named_at_;
  FileSystem::OtherCase other_case_;
  os::OpenFile file_;
};

class SpecialFile final : public Output {
 public:
  explicit SpecialFile(const std::string& path)
      : file_(os::open_special_file(path)), writer_(file_.get(), path) {
    if (!file_) fail_to_write(path);
  }
  void write(std::string_view bytes) override { writer_.write(bytes); }
  void flush() override { writer_.flush(); }
  void commit() override { writer_.flush(); }

 private:
  os::OpenFile file_;
  StdioWriter writer_;
};

/// An `os::Replacement` whose failures are diagnostics.
class ReplacedFile final : public Output {
 public:
  ReplacedFile(std::string path, std::optional<os::Original> original,
               std::function<void()> before_commit)
      : path_(std::move(path)), before_commit_(std::move(before_commit)) {
    reporting([&] { file_.emplace(path_, original); });
  }

  void write(std::string_view bytes) override {
    reporting([&] { file_->write(bytes); });
  }
  void flush() override {
    reporting([&] { file_->flush(); });
  }
  void commit() override {
    before_commit_();
    reporting([&] { file_->commit(); });
  }
  bool undo() override { return file_->undo(); }

 private:
  void reporting(const std::function<void()>& work) const try {
    work();
  } catch (const std::system_error& error) {
    fail_to_write(path_, error.code());
  } catch (const os::FileChanged&) {
    fail_file(code::kIo, path_, "the file changed after it was read, so it was not replaced",
              "run the command again");
  }

  std::string path_;
  std::function<void()> before_commit_;
  std::optional<os::Replacement> file_;
};

class Disk final : public FileSystem {
 public:
  [[nodiscard]] std::unique_ptr<Reader> open(const std::string& path, Span named_at,
                                             const OtherCase& other_case) const override {
    return std::make_unique<FileReader>(path, named_at, other_case);
  }
  [[nodiscard]] bool is_folder(const std::string& path) const override {
    std::error_code ignored;
    return std::filesystem::is_directory(native_path(path), ignored);
  }
  [[nodiscard]] bool is_plain_file(const std::string& path) const override {
    std::error_code ignored;
    return std::filesystem::is_regular_file(native_path(path), ignored);
  }
  [[nodiscard]] std::string real_path(const std::string& path) const override {
    return os::real_path(path);
  }
  [[nodiscard]] std::vector<FolderEntry> entries_of(const std::string& folder) const override {
    std::vector<FolderEntry> entries;
    os::FolderListing listing = os::list_folder(folder);
    if (listing.error)
      fail_file(code::kIo, folder, "cannot list the folder: " + listing.error.message());
    entries.reserve(listing.entries.size());
    for (os::FolderEntry& entry : listing.entries) {
      entries.push_back({std::move(entry.name), entry.is_file, entry.is_folder && !entry.is_link,
                         entry.leads_nowhere});
    }
    return entries;
  }
};

}  // namespace

const FileSystem& disk() {
  static const Disk only;
  return only;
}

void fail_reading(const std::string& path, Span named_at, const std::string& cause,
                  const std::string& hint) {
  if (named_at.source == nullptr) fail_file(code::kIo, path, "cannot read: " + cause, hint);
  fail(code::kMissingFile, named_at, fmt::format("cannot read {}: {}", in_quotes(path), cause),
       !hint.empty() ? hint : "a path is relative to the file that holds it");
}

void StdioWriter::write(std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail_to_write(name_);
}

void StdioWriter::flush() {
  if (std::fflush(stream_) != 0) fail_to_write(name_);
}

std::unique_ptr<Output> open_special_file(const std::string& path) {
  return std::make_unique<SpecialFile>(path);
}

std::unique_ptr<Output> open_replacement(const std::string& path,
                                         std::optional<os::Original> original,
                                         std::function<void()> before_commit) {
  return std::make_unique<ReplacedFile>(path, original, std::move(before_commit));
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
