#include "formats/files/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>

#include "formats/files/file_streams.hpp"
#include "formats/files/platform.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/utf8.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {

/// The paths that a job and its forks have touched.
class PathRecord {
 public:
  void add_input(const std::string& path) {
    if (path == "-") return;
    const std::lock_guard lock(mutex_);
    if (inputs_.insert(path).second) unresolved_inputs_.push_back(path);
  }

  /// False if the job has written this file before.
  bool add_output(const std::string& path) {
    const std::lock_guard lock(mutex_);
    outputs_.insert(path);
    return resolved_outputs_.insert(resolved_path(path)).second;
  }

  // Resolving a path takes a system call for each step, so it waits until something is written.
  bool is_input(const std::string& path) {
    const std::lock_guard lock(mutex_);
    for (const std::string& input : unresolved_inputs_)
      resolved_inputs_.insert(resolved_path(input));
    unresolved_inputs_.clear();
    return resolved_inputs_.contains(resolved_path(path));
  }

  std::vector<std::string> inputs() { return copy_of(inputs_); }
  std::vector<std::string> outputs() { return copy_of(outputs_); }

 private:
  std::vector<std::string> copy_of(const std::set<std::string>& paths) {
    const std::lock_guard lock(mutex_);
    return {paths.begin(), paths.end()};
  }

  std::mutex mutex_;
  std::set<std::string> inputs_, outputs_, resolved_inputs_, resolved_outputs_;
  std::vector<std::string> unresolved_inputs_;
};

namespace {

class BorrowedOutput final : public Output {
 public:
  explicit BorrowedOutput(Writer& writer) : writer_(writer) {}
  void write(std::string_view bytes) override { writer_.write(bytes); }
  void flush() override {}
  void commit() override {}

 private:
  Writer& writer_;
};

std::string read_whole(Reader& reader, const std::string& path) {
  const auto require_within_limit = [&](std::uintmax_t size) {
    if (size <= limits::kFileBytes) return;
    fail_file(code::kLimit, path,
              fmt::format("the file is larger than the limit of {} MiB", limits::kFileBytes >> 20));
  };
  std::error_code not_a_plain_file;
  const std::uintmax_t size = std::filesystem::file_size(path, not_a_plain_file);
  if (!not_a_plain_file) require_within_limit(size);

  // One byte more than is expected shows that the end has come.
  const std::size_t room = not_a_plain_file ? 1 << 16 : size + 1;
  std::string bytes;
  bytes.reserve(room);
  platform::will_fill(bytes.data(), room);
  bytes.resize(room);
  std::size_t filled = 0;
  while ((filled += reader.read(std::span(bytes).subspan(filled))) == bytes.size()) {
    require_within_limit(filled);
    bytes.resize(std::min<std::size_t>(filled * 2, limits::kFileBytes + 1));
  }
  bytes.resize(filled);
  return bytes;
}

}  // namespace

struct Files::State {
  Writer* standard_output = nullptr;
  std::shared_ptr<PathRecord> record;
  bool read_only = false;
  const Source* piped = nullptr;  ///< Standard input can be read only once, so forks copy this.
  std::vector<std::string> opened;
  std::deque<Source> sources;
  std::map<std::string, const Source*> read;
  std::pmr::monotonic_buffer_resource memory;
};

Files::Files(Writer& standard_output) : state_(std::make_unique<State>()) {
  state_->standard_output = &standard_output;
  state_->record = std::make_shared<PathRecord>();
}
Files::Files(Files&& other) noexcept = default;
Files& Files::operator=(Files&& other) noexcept = default;
Files::~Files() = default;

Files Files::fork(Writer& standard_output) const {
  Files other(standard_output);
  other.state_->record = state_->record;
  other.state_->read_only = state_->read_only;
  other.state_->piped = state_->piped;
  return other;
}

Files Files::fork_read_only(Writer& standard_output) const {
  Files other = fork(standard_output);
  other.state_->read_only = true;
  return other;
}

const Source& Files::read_text(const std::string& path, Span named_at) {
  const Source& source = read_bytes(path, named_at);
  require_utf8(source);
  return source;
}

const Source& Files::read_bytes(const std::string& path, Span named_at) {
  const Source*& source = state_->read[path];
  if (source != nullptr) return *source;
  if (path != "-") {
    source = &hold(path, read_whole(*stream(path, named_at), path));
  } else {
    const Source* piped = state_->piped;
    source = state_->piped =
        &hold("<stdin>", piped != nullptr ? std::string(piped->bytes())
                                          : read_whole(*stream(path, named_at), path));
  }
  return *source;
}

std::unique_ptr<Reader> Files::stream(const std::string& path, Span named_at) {
  if (state_->read_only && path == "-") fail_usage("a check cannot read standard input");
  std::unique_ptr<Reader> reader = open_reader(path, named_at);
  state_->record->add_input(path);
  state_->opened.push_back(path);
  return reader;
}

const Source& Files::hold(std::string name, std::string text) {
  return state_->sources.emplace_back(std::move(name), std::move(text));
}

std::unique_ptr<Output> Files::create(const std::string& path, InPlace in_place) {
  if (path.empty()) fail_usage("an output's name is empty");
  if (path == "-") return std::make_unique<BorrowedOutput>(standard_output());
  if (state_->read_only) {
    fail_file(code::kUsage, path, "a check cannot write a file", "remove the flag that names it");
  }
  if (is_special_file(path)) return open_special_file(path);

  // Asked again at the commit, since a job may read more after it has opened its output.
  auto spare_inputs = [record = state_->record, path, in_place] {
    if (in_place == InPlace::no && record->is_input(path)) {
      fail_file(code::kUsage, path, "the output would overwrite an input", "choose another name");
    }
  };
  spare_inputs();
  if (!state_->record->add_output(path) && in_place == InPlace::no) {
    fail_file(code::kUsage, path, "two outputs have this name", "give each its own");
  }
  state_->read.erase(path);
  return open_replacement(path, in_place == InPlace::yes, std::move(spare_inputs));
}

void Files::write(const std::string& path, std::string_view bytes, InPlace in_place) {
  const std::unique_ptr<Output> output = create(path, in_place);
  output->write(bytes);
  output->commit();
}

std::vector<std::string> Files::inputs() const { return state_->record->inputs(); }
std::vector<std::string> Files::outputs() const { return state_->record->outputs(); }
const std::vector<std::string>& Files::opened() const { return state_->opened; }

Writer& Files::standard_output() { return *state_->standard_output; }
std::pmr::memory_resource& Files::memory() { return state_->memory; }

void require_utf8(const Source& source) {
  const std::string_view bytes = source.bytes();
  const std::size_t bad = std::min(valid_utf8_size(bytes), bytes.find('\0'));
  if (bad == bytes.size()) return;
  const std::string hint = "save the file as UTF-8";
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    throw Error(
        diagnose_file(code::kEncoding, source.name(), 1, "the file is UTF-16, not UTF-8", hint));
  }
  fail(code::kEncoding, source.span(bad, bad + 1),
       bytes[bad] == '\0'
           ? "a NUL byte: the file is binary or UTF-16, not UTF-8 text"
           : fmt::format("byte 0x{:02X} is not UTF-8", static_cast<unsigned char>(bytes[bad])),
       hint);
}

}  // namespace sortie
