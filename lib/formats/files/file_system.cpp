#include "formats/files/file_system.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <span>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "os/native_path.hpp"

namespace sortie {
namespace {

std::string joined(const std::string& folder, std::string_view name) {
  const std::string scheme(scheme_of(folder));
  return scheme + (native_path(folder.substr(scheme.size())) / native_path(name)).generic_string();
}

void expand_steps(const FileSystem& system, const std::string& base,
                  std::span<const std::string_view> steps, std::vector<std::string>& found) {
  if (steps.empty()) {
    if (system.is_plain_file(base)) found.push_back(base);
    return;
  }
  const std::string_view step = steps.front();
  if (!is_glob(step)) return expand_steps(system, joined(base, step), steps.subspan(1), found);
  if (!base.empty() && !system.is_folder(base)) return;
  if (step == "**" && steps.size() > 1) expand_steps(system, base, steps.subspan(1), found);
  for (const FolderEntry& entry : system.entries_of(base.empty() ? "." : base)) {
    if (entry.name.starts_with('.') && !step.starts_with('.')) continue;
    if (step != "**") {
      if (matches_glob(step, entry.name)) {
        expand_steps(system, joined(base, entry.name), steps.subspan(1), found);
      }
    } else if (entry.is_real_folder) {
      expand_steps(system, joined(base, entry.name), steps, found);
    } else if (entry.is_file && steps.size() == 1) {
      found.push_back(joined(base, entry.name));
    }
  }
}

std::vector<std::string> sorted_matches(const FileSystem& system, const std::string& base,
                                        std::span<const std::string_view> steps) {
  std::vector<std::string> found;
  expand_steps(system, base, steps, found);
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace

std::vector<std::string> FileSystem::entries_below(
    const std::string& folder, const std::function<bool(const std::string&)>& enters) const {
  std::vector<std::string> found;
  std::set<std::string> entered;
  // Real folders go first, so that a file is known by its own path and not by a link's.
  std::deque<std::string> waiting{folder == "." || folder == "./" ? "" : folder};
  while (!waiting.empty()) {
    const std::string base = std::move(waiting.front());
    waiting.pop_front();
    if (enters && !entered.empty() && !enters(base)) continue;
    if (!entered.insert(real_path(base.empty() ? "." : base)).second) continue;
    std::vector<FolderEntry> entries = entries_of(base.empty() ? "." : base);
    std::ranges::sort(entries, {}, &FolderEntry::name);
    std::string start = joined(base, "x");
    start.pop_back();
    for (const FolderEntry& entry : entries) {
      if (entry.name.starts_with('.')) continue;
      std::string path = start + entry.name;
      if (entry.is_real_folder) {
        waiting.push_front(std::move(path));
      } else if (entry.is_file || entry.is_broken_link) {
        found.push_back(std::move(path));
      } else if (is_folder(path)) {
        waiting.push_back(std::move(path));
      }
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<std::string> FileSystem::files_in(const std::string& folder) const {
  constexpr std::string_view kAnyName = "*";
  return sorted_matches(*this, folder, {&kAnyName, 1});
}

std::vector<std::string> FileSystem::files_below(const std::string& folder) const {
  constexpr std::string_view kEverything = "**";
  return sorted_matches(*this, folder == "." || folder == "./" ? "" : folder, {&kEverything, 1});
}

std::vector<std::string> FileSystem::expand_path_glob(const std::string& glob) const {
  // All that comes before the first wildcard is a folder, whatever kind of root it starts with.
  const std::size_t folder_size = glob.rfind('/', glob.find_first_of("*?")) + 1;
  std::vector<std::string_view> steps = split(std::string_view(glob).substr(folder_size), '/');
  std::erase(steps, std::string_view());
  return sorted_matches(*this, glob.substr(0, folder_size), steps);
}

}  // namespace sortie
