#include "formats/files/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "formats/files/file_record.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/utf8.hpp"
#include "os/platform.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {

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

std::string read_whole(Reader& reader, const std::string& path,
                       std::optional<os::FileStamp> stamp) {
  const auto require_within_limit = [&](std::uintmax_t size) {
    if (size <= limits::kFileBytes) return;
    fail_file(code::kLimit, path,
              fmt::format("the file is larger than the limit of {} MiB", limits::kFileBytes >> 20));
  };
  if (stamp) require_within_limit(stamp->size);

  // One byte more than is expected shows that the end has come.
  const std::size_t room = stamp ? stamp->size + 1 : 1 << 16;
  std::string bytes;
  bytes.reserve(room);
  os::will_fill(bytes.data(), room);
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
  const FileSystem* system = nullptr;
  Writer* standard_output = nullptr;
  std::shared_ptr<FileRecord> record;  ///< Null in the `Files` that a parser is given.
  bool read_only = false;
  bool has_standard_input = false;  ///< It was read whole, here or before the fork.
  std::vector<std::string> opened;
  std::deque<Source> held;
  std::map<std::string, LoadedFile*> by_path;
  std::map<const Source*, LoadedFile*> by_source;
  std::map<std::uint32_t, const Source*> by_number;
  std::vector<std::shared_ptr<const void>> kept_alive;
  std::pmr::monotonic_buffer_resource memory;

  [[nodiscard]] bool is_on_disk() const { return system == &disk(); }

  void require_readable(const std::string& path) const {
    if (!record) throw std::logic_error("a cached parser cannot read " + path);
    if (read_only && path == "-" && !has_standard_input) {
      fail_usage("a check cannot read standard input");
    }
  }

  [[nodiscard]] std::unique_ptr<Reader> open(const std::string& path, Span named_at) const {
    std::unique_ptr<Reader> reader = system->open(
        path, named_at, [shared = record, path] { return shared->in_another_case(path); });
    if (is_on_disk()) record->add_input(path);
    return reader;
  }
};

Files::Files(std::unique_ptr<State> state) : state_(std::move(state)) {}
Files::Files(Writer& standard_output, const FileSystem& system)
    : state_(std::make_unique<State>()) {
  state_->system = &system;
  state_->standard_output = &standard_output;
  state_->record = std::make_shared<FileRecord>();
}
Files::Files(Files&& other) noexcept = default;
Files& Files::operator=(Files&& other) noexcept = default;
Files::~Files() = default;

Files Files::fork(Writer& standard_output) const {
  Files other(std::make_unique<State>());
  other.state_->system = state_->system;
  other.state_->standard_output = &standard_output;
  other.state_->record = state_->record;
  other.state_->read_only = state_->read_only;
  other.state_->has_standard_input = state_->has_standard_input;
  return other;
}

Files Files::fork_read_only(Writer& standard_output) const {
  Files other = fork(standard_output);
  other.state_->read_only = true;
  return other;
}

const Source& Files::read_text(const std::string& path, Span named_at) {
  const Source& source = read_bytes(path, named_at);
  std::atomic<bool>& is_utf8 = state_->by_source.at(&source)->is_utf8;
  if (!is_utf8) require_utf8(source);
  is_utf8 = true;
  return source;
}

const Source& Files::read_bytes(const std::string& path, Span named_at) {
  LoadedFile*& known = state_->by_path[path];
  if (known != nullptr) return known->source;
  state_->require_readable(path);
  const std::shared_ptr<LoadedFile> file =
      state_->record->load(path, named_at.source != nullptr, [&] {
        return read_whole(*state_->open(path, named_at), path,
                          state_->is_on_disk() ? os::stamp_of(path) : std::nullopt);
      });
  state_->by_number[file->source.number()] = &file->source;
  state_->has_standard_input = state_->has_standard_input || path == "-";
  state_->opened.push_back(path);
  state_->kept_alive.push_back(file);
  known = state_->by_source[&file->source] = file.get();
  return known->source;
}

std::unique_ptr<Reader> Files::stream(const std::string& path, Span named_at) {
  state_->require_readable(path);
  state_->opened.push_back(path);
  return state_->open(path, named_at);
}

const void* Files::streamed(const std::string& path, const ParseKey& key,
                            const std::function<std::shared_ptr<const void>()>& parse) {
  state_->require_readable(path);
  const std::shared_ptr<const void> result = state_->record->streamed(path, key, parse);
  if (state_->opened.empty() || state_->opened.back() != path) state_->opened.push_back(path);
  return result.get();
}

Span Files::span_at(Place place) const {
  const auto found = state_->by_number.find(place.file);
  return found == state_->by_number.end() ? Span() : found->second->span(place.begin, place.end);
}

const void* Files::parsed(const Source& source, const ParseKey& key,
                          const std::function<std::shared_ptr<const void>(Files&)>& parse) {
  const auto found = state_->by_source.find(&source);
  if (found == state_->by_source.end()) {
    std::shared_ptr<const void> value = parse(*this);
    return state_->kept_alive.emplace_back(std::move(value)).get();
  }
  LoadedFile& file = *found->second;
  const std::lock_guard lock(file.mutex);
  LoadedFile::Parse& result = file.parses[key];
  if (!result.memory) {
    result.memory = Files(std::make_unique<State>());
    result.memory->state_->system = state_->system;
    result.memory->state_->by_source[&source] = &file;
    try {
      result.value = parse(*result.memory);
    } catch (...) {
      result.error = std::current_exception();
    }
  }
  if (result.error) std::rethrow_exception(result.error);
  return result.value.get();
}

void Files::protect(const std::string& path) { state_->record->protect(path); }

const Source& Files::hold(std::string name, std::string text) {
  const Source& source = state_->held.emplace_back(std::move(name), std::move(text));
  return *(state_->by_number[source.number()] = &source);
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
  if (in_place == InPlace::no) return open_replacement(path, std::nullopt, std::move(spare_inputs));

  os::Original original{.stamp = state_->record->forget(path)};
  if (const LoadedFile* file = std::exchange(state_->by_path[path], nullptr)) {
    original.digest = os::digest_of(file->source.bytes());
  }
  return open_replacement(path, original, std::move(spare_inputs));
}

void Files::write(const std::string& path, std::string_view bytes, InPlace in_place) {
  const std::unique_ptr<Output> output = create(path, in_place);
  output->write(bytes);
  output->commit();
}

std::vector<std::string> Files::inputs() const { return state_->record->inputs(); }
std::vector<std::string> Files::outputs() const { return state_->record->outputs(); }
const std::vector<std::string>& Files::opened() const { return state_->opened; }

const FileSystem& Files::system() const { return *state_->system; }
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
