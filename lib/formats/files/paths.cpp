#include "formats/files/paths.hpp"

#include <algorithm>
#include <span>

#include "formats/source/text.hpp"
#include "formats/source/utf8.hpp"
#include "os/native_path.hpp"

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

}  // namespace sortie
