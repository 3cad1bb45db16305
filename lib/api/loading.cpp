#include "api/loading.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "api/boundary.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"

namespace sortie::api {
namespace {

class PackReader final : public Reader {
 public:
  explicit PackReader(std::string bytes) : bytes_(std::move(bytes)), rest_(bytes_) {}
  std::size_t read(std::span<char> buffer) override { return rest_.read(buffer); }

 private:
  std::string bytes_;
  BytesReader rest_;
};

/// A game's own files, through the `read` and `list` callbacks of its options.
class GamePack final : public FileSystem {
 public:
  explicit GamePack(const sortie_options& options) : options_(options) {}

  [[nodiscard]] std::unique_ptr<Reader> open(const std::string& path, Span named_at,
                                             const OtherCase& /*other_case*/) const override {
    std::optional<std::string> bytes = ask(options_.read, path);
    if (!bytes) fail_reading(path, named_at, std::generic_category().message(ENOENT));
    return std::make_unique<PackReader>(std::move(*bytes));
  }
  [[nodiscard]] bool is_folder(const std::string& path) const override {
    return list(path).has_value();
  }
  [[nodiscard]] bool is_plain_file(const std::string& path) const override {
    return ask(options_.read, path).has_value();
  }
  [[nodiscard]] std::vector<FolderEntry> entries_of(const std::string& folder) const override {
    const std::optional<std::string> lines = list(folder);
    if (!lines) fail_file(code::kIo, folder, "cannot list the folder");
    std::vector<FolderEntry> entries;
    for (std::string_view name : split(*lines, '\n')) {
      const bool names_folder = name.ends_with('/');
      if (names_folder) name.remove_suffix(1);
      if (!name.empty()) entries.push_back({std::string(name), !names_folder, names_folder});
    }
    return entries;
  }

 private:
  [[nodiscard]] std::optional<std::string> list(const std::string& folder) const {
    if (options_.list == nullptr) {
      fail_file(code::kIo, folder, "cannot list the folder", "give the options a `list` callback");
    }
    // The game is asked for a folder in one spelling: only a root ends in a slash.
    const bool has_slash = folder.size() > scheme_of(folder).size() + 1 && folder.ends_with('/');
    return ask(options_.list, folder.substr(0, folder.size() - (has_slash ? 1 : 0)));
  }

  std::optional<std::string> ask(sortie_read_fn callback, const std::string& path) const {
    const void* bytes = nullptr;
    std::size_t size = 0;
    if (path.find('\0') != std::string::npos ||
        callback(options_.user, path.c_str(), &bytes, &size) != 0 ||
        (bytes == nullptr && size > 0)) {
      return std::nullopt;
    }
    // One byte past the limit is enough for the file to be refused.
    size = std::min<std::size_t>(size, limits::kFileBytes + 1);
    return size == 0 ? std::string() : std::string(static_cast<const char*>(bytes), size);
  }

  sortie_options options_;
};

struct ReadFiles {
  explicit ReadFiles(const sortie_options& options)
      : pack(options), files(unused_output, options.read != nullptr ? pack : disk()) {}

  GamePack pack;
  StringWriter unused_output;
  Files files;
};

void require_option(bool is_sound, const char* message) {
  if (!is_sound) refuse(SORTIE_BAD_ARGUMENT, message);
}

}  // namespace

sortie_options checked_options(const sortie_options* given) {
  sortie_options options{};
  if (given == nullptr) return options;
  constexpr std::size_t kFirstReleasedSize = offsetof(sortie_options, user) + sizeof(void*);
  constexpr std::size_t kMaxSize = 4096;
  require_option(given->size >= kFirstReleasedSize && given->size <= kMaxSize,
                 "the options' size must be sizeof(sortie_options)");
  const std::size_t known = std::min(given->size, sizeof options);
  std::memcpy(&options, given, known);
  const auto* const bytes = reinterpret_cast<const char*>(given);
  require_option(std::all_of(bytes + known, bytes + given->size, [](char c) { return c == 0; }),
                 "the options set a field of a later release than this library's");
  require_option(options.has_seed == 0 || options.seed <= limits::kSeed,
                 "the seed must be below 2^53");
  require_option(options.has_rank == 0 || (options.rank >= 0 && options.rank <= 1),
                 "the rank must be from 0 to 1");
  require_option(options.threads >= 0 && options.threads <= limits::kThreads,
                 "threads must be from 0 to 1024");
  const auto is_side = [](double length) { return length > 0 && length <= 1e9; };
  require_option((options.field_width == 0 && options.field_height == 0) ||
                     (is_side(options.field_width) && is_side(options.field_height)),
                 "the field's width and height must both be above 0, and at most 1e9");
  require_option(options.list == nullptr || options.read != nullptr,
                 "a `list` callback needs a `read` callback");
  return options;
}

PlayOptions play_options_of(const sortie_options& options) {
  PlayOptions play{.threads = std::max(1, options.threads)};
  for (std::size_t i = 0; i < options.override_count; ++i) {
    play.sets.emplace_back(required(required(options.overrides, "overrides")[i], "an override"));
  }
  if (options.has_seed != 0) play.seed = options.seed;
  if (options.has_rank != 0) {
    play.rank = options.rank;
    play.bullet_flag = "--rank";
  }
  if (options.difficulty != nullptr && *options.difficulty != '\0') {
    play.difficulty = options.difficulty;
    play.bullet_flag = "--difficulty";
  }
  if (options.gun != nullptr && *options.gun != '\0') {
    play.gun = options.gun;
    play.bullet_flag = "--gun";
  }
  if (options.verse != nullptr && *options.verse != '\0') play.bullet_flag = "--verse";
  if (options.field_width > 0) {
    play.field = {options.field_width, options.field_height};
    play.bullet_flag = "--field";
  }
  return play;
}

std::shared_ptr<const Files> load_through(
    const sortie_options& options, const char* path,
    const std::function<void(const std::string&, Context&)>& load) {
  const std::string name = required(path, "the path");
  const auto read = std::make_shared<ReadFiles>(options);
  Diagnostics diagnostics;
  Progress progress;
  Context context{read->files, diagnostics, read->unused_output, progress};
  attempt(diagnostics, [&] {
    load(name == "-" ? "./-" : name, context);  // A game's standard input is not ours to read.
    return Outcome::yes;
  });
  refuse_on_errors(diagnostics);
  return {read, &read->files};
}

}  // namespace sortie::api
