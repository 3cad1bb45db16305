#include "formats/files/paths.hpp"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>
#include <span>

#include "formats/files/archive.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "formats/source/utf8.hpp"
#include "os/native_path.hpp"
#include "os/platform.hpp"

namespace sortie {
namespace {

using Steps = std::span<const std::string_view>;

// Matching with backtracking to the last star alone, which is enough and is never exponential.
// `take` gives how much of the text one other step of the glob matches, or 0.
template <class Glob, class Text, class Take>
bool matches_with_stars(Glob glob, Text text, typename Glob::value_type star, Take take) {
  std::size_t g = 0;
  std::size_t t = 0;
  std::size_t after_star = 0;
  std::size_t resume = 0;
  while (t < text.size()) {
    if (g < glob.size() && glob[g] == star) {
      after_star = ++g;
      resume = t;
    } else if (const std::size_t taken = g < glob.size() ? take(glob[g], t) : 0) {
      ++g;
      t += taken;
    } else if (after_star > 0) {
      g = after_star;
      t = ++resume;
    } else {
      return false;
    }
  }
  return std::all_of(glob.begin() + g, glob.end(), [&](auto step) { return step == star; });
}

std::string joined(const std::string& folder, std::string_view name) {
  const std::string scheme(scheme_of(folder));
  return scheme + (native_path(folder.substr(scheme.size())) / native_path(name)).generic_string();
}

struct FolderEntry {
  std::string name;
  bool is_file;
  bool is_real_folder;
};

std::vector<FolderEntry> entries_in_archive(Archive& archive, const std::string& folder) {
  std::optional<std::vector<std::string>> names = archive.list(folder.empty() ? "." : folder);
  if (!names) fail_file(code::kIo, folder, "cannot list the folder");
  std::sort(names->begin(), names->end());
  std::vector<FolderEntry> entries;
  for (std::string& name : *names) {
    const bool names_folder = name.ends_with('/');
    if (names_folder) name.pop_back();
    if (!name.empty()) entries.push_back({std::move(name), !names_folder, names_folder});
  }
  return entries;
}

std::vector<FolderEntry> entries_of(const std::string& folder) {
  if (Archive* archive = MountedArchive::current()) return entries_in_archive(*archive, folder);
  std::vector<FolderEntry> entries;
  std::error_code error;
  const std::filesystem::directory_iterator listing(native_path(folder.empty() ? "." : folder),
                                                    error);
  if (error) fail_file(code::kIo, folder, "cannot list the folder: " + error.message());
  for (const auto& entry : listing) {
    entries.push_back({entry.path().filename().string(), entry.is_regular_file(error),
                       entry.is_directory(error) && !os::is_link(entry.path().string())});
  }
  std::sort(entries.begin(), entries.end(),
            [](const FolderEntry& a, const FolderEntry& b) { return a.name < b.name; });
  return entries;
}

void expand_steps(const std::string& base, Steps steps, std::vector<std::string>& found) {
  if (steps.empty()) {
    if (is_plain_file(base)) found.push_back(base);
    return;
  }
  const std::string_view step = steps.front();
  if (!is_glob(step)) return expand_steps(joined(base, step), steps.subspan(1), found);
  if (!base.empty() && !is_folder(base)) return;
  if (step == "**" && steps.size() > 1) expand_steps(base, steps.subspan(1), found);
  for (const FolderEntry& entry : entries_of(base)) {
    if (entry.name.starts_with('.') && !step.starts_with('.')) continue;
    if (step != "**") {
      if (matches_glob(step, entry.name)) {
        expand_steps(joined(base, entry.name), steps.subspan(1), found);
      }
    } else if (entry.is_real_folder) {
      expand_steps(joined(base, entry.name), steps, found);
    } else if (entry.is_file && steps.size() == 1) {
      found.push_back(joined(base, entry.name));
    }
  }
}

std::vector<std::string> sorted_matches(const std::string& base, Steps steps) {
  std::vector<std::string> found;
  expand_steps(base, steps, found);
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace

std::string_view scheme_of(std::string_view path) {
  const std::size_t letters = path.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  // One letter is a drive of Windows.
  const bool has_one = letters != path.npos && letters > 1 && path.substr(letters, 3) == "://";
  return path.substr(0, has_one ? letters + 3 : 0);
}

std::string path_beside(std::string_view file, std::string_view relative) {
  if (const std::string_view own = scheme_of(relative); !own.empty() && file.empty()) {
    return path_beside(own, relative.substr(own.size()));
  }
  if (const std::string_view scheme = scheme_of(file); !scheme.empty()) {
    if (!scheme_of(relative).empty()) return path_beside("", relative);
    const std::string rest = path_beside("./" + std::string(file.substr(scheme.size())), relative);
    return std::string(scheme) + (rest == "." ? "" : rest);
  }
  std::string forward(relative);
  std::replace(forward.begin(), forward.end(), '\\', '/');
  const std::string path =
      (native_path(file).parent_path() / native_path(forward)).lexically_normal().generic_string();
  return path == "-" ? "./-" : path;
}

std::string extension_of(std::string_view path) {
  return lower_case(native_path(path).extension().string());
}

std::string stem_of(std::string_view path) { return native_path(path).stem().string(); }

bool is_folder(const std::string& path) {
  if (Archive* archive = MountedArchive::current()) return archive->list(path).has_value();
  std::error_code ignored;
  return std::filesystem::is_directory(native_path(path), ignored);
}

bool is_plain_file(const std::string& path) {
  if (Archive* archive = MountedArchive::current()) return archive->read(path).has_value();
  std::error_code ignored;
  return std::filesystem::is_regular_file(native_path(path), ignored);
}

std::vector<std::string> entries_below(const std::string& folder,
                                       const std::function<bool(const std::string&)>& enters) {
  std::vector<std::string> found;
  std::set<std::string> entered;
  // Real folders go first, so that a file is known by its own path and not by a link's.
  std::deque<std::string> waiting{folder == "." || folder == "./" ? "" : folder};
  while (!waiting.empty()) {
    const std::string base = std::move(waiting.front());
    waiting.pop_front();
    std::error_code ignored;
    if (enters && !entered.empty() && !enters(base)) continue;
    if (!entered.insert(os::real_path(base.empty() ? "." : base)).second) continue;
    for (const FolderEntry& entry : entries_of(base)) {
      if (entry.name.starts_with('.')) continue;
      std::string path = joined(base, entry.name);
      if (entry.is_real_folder) {
        waiting.push_front(std::move(path));
      } else if (entry.is_file || !std::filesystem::exists(native_path(path), ignored)) {
        found.push_back(std::move(path));
      } else if (is_folder(path)) {
        waiting.push_back(std::move(path));
      }
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<std::string> files_in(const std::string& folder) {
  constexpr std::string_view kAnyName = "*";
  return sorted_matches(folder, {&kAnyName, 1});
}

std::vector<std::string> files_below(const std::string& folder) {
  constexpr std::string_view kEverything = "**";
  return sorted_matches(folder == "." || folder == "./" ? "" : folder, {&kEverything, 1});
}

bool is_glob(std::string_view text) { return text.find_first_of("*?") != std::string_view::npos; }

bool matches_glob(std::string_view glob, std::string_view text) {
  return matches_with_stars(glob, text, '*', [&](char wanted, std::size_t at) -> std::size_t {
    if (wanted != '?') return wanted == text[at] ? 1 : 0;
    if (continues_character(text[at])) return 0;
    std::size_t size = 1;
    while (at + size < text.size() && continues_character(text[at + size])) ++size;
    return size;
  });
}

bool matches_path_glob(std::string_view glob, std::string_view path) {
  const std::vector<std::string_view> glob_steps = split(glob, '/');
  const std::vector<std::string_view> names = split(path, '/');
  return matches_with_stars(Steps(glob_steps), Steps(names), "**",
                            [&](std::string_view step, std::size_t at) -> std::size_t {
                              return matches_glob(step, names[at]) ? 1 : 0;
                            });
}

std::vector<std::string> expand_path_glob(const std::string& glob) {
  // All that comes before the first wildcard is a folder, whatever kind of root it starts with.
  const std::size_t folder_size = glob.rfind('/', glob.find_first_of("*?")) + 1;
  std::vector<std::string_view> steps = split(std::string_view(glob).substr(folder_size), '/');
  std::erase(steps, std::string_view());
  return sorted_matches(glob.substr(0, folder_size), steps);
}

}  // namespace sortie
