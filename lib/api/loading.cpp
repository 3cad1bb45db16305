#include "api/loading.hpp"

#include <algorithm>
#include <cstring>

#include "api/boundary.hpp"
#include "formats/files/archive.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"

namespace sortie::api {
namespace {

class CallbackArchive final : public Archive {
 public:
  explicit CallbackArchive(const sortie_options& options) : options_(options) {}

  std::optional<std::string> read(const std::string& path) override {
    return ask(options_.read, path);
  }

  std::optional<std::vector<std::string>> list(const std::string& folder) override {
    if (options_.list == nullptr) {
      fail_file(code::kIo, folder, "cannot list the folder", "give the options a `list` callback");
    }
    // The game is asked for a folder in one spelling: only a root ends in a slash.
    const bool has_slash = folder.size() > scheme_of(folder).size() + 1 && folder.ends_with('/');
    const std::optional<std::string> lines =
        ask(options_.list, folder.substr(0, folder.size() - (has_slash ? 1 : 0)));
    if (!lines) return std::nullopt;
    const std::vector<std::string_view> names = split(*lines, '\n');
    return std::vector<std::string>(names.begin(), names.end());
  }

 private:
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

  const sortie_options& options_;
};

struct ReadFiles {
  StringWriter unused_output;
  Files files{unused_output};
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
  return play;
}

std::shared_ptr<const Files> load_through(
    const sortie_options& options, const char* path,
    const std::function<void(const std::string&, Context&)>& load) {
  const std::string name = required(path, "the path");
  CallbackArchive archive(options);
  const MountedArchive mounted(options.read != nullptr ? &archive : nullptr);
  const auto read = std::make_shared<ReadFiles>();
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
