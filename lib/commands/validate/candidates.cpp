#include "commands/validate/candidates.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"

namespace sortie {
namespace {

// Unity and Godot keep one of these beside every asset; naming them would bury the rest.
bool is_engine_sidecar(std::string_view path) {
  return path.ends_with(".meta") || path.ends_with(".import") || path.ends_with(".uid");
}

}  // namespace

bool is_excluded(std::span<const std::string> globs, std::string_view path, std::size_t depth) {
  std::size_t tail = path.size();
  for (; depth > 0 && tail != path.npos && tail > 0; --depth) tail = path.rfind('/', tail - 1);
  return std::ranges::any_of(globs, [&](std::string_view given) {
    if (given.starts_with("res://")) given.remove_prefix(6);
    std::string glob = path_beside("", given);
    glob += glob.ends_with('/') ? "**" : "/**";
    return matches_path_glob(glob, path) ||
           (tail != path.size() && matches_path_glob("**/" + glob, path.substr(tail + 1)));
  });
}

std::vector<Candidate> candidates_in(std::span<const std::string> arguments,
                                     std::span<const std::string> excluded) {
  std::vector<Candidate> candidates;
  std::unordered_map<std::string, std::size_t> index_of;
  const auto add = [&](const std::string& path, std::size_t depth) {
    // One argument with nothing excluded names each file once, however its paths are spelt.
    if (arguments.size() == 1 && excluded.empty()) return candidates.push_back({{path}, depth});
    std::string normal = path_beside("", path);
    if (is_excluded(excluded, normal, depth > 0 ? depth : normal.size())) return;
    const auto [entry, is_new] = index_of.emplace(std::move(normal), candidates.size());
    if (is_new) candidates.push_back({{path}, depth});
    candidates[entry->second].depth = std::min(depth, candidates[entry->second].depth);
  };
  for (const std::string& argument : arguments) {
    const bool is_project =
        file_name_of(argument) == "project.godot" && disk().is_plain_file(argument);
    const std::string path = is_project ? path_beside(argument, ".") : argument;
    if (path == "-" || !disk().is_folder(path)) {
      add(path, 0);
      continue;
    }
    const std::size_t start = path == "." || path == "./" ? 0 : path.size() + 1;
    for (const std::string& file : disk().entries_below(path)) {
      const std::string_view below = std::string_view(file).substr(std::min(start, file.size()));
      if (!is_engine_sidecar(file)) add(file, std::ranges::count(below, '/') + 1);
    }
  }
  return candidates;
}

std::int64_t drop_baseline(std::span<Candidate> candidates, const std::string& path, Files& files) {
  const Node root = parse_json(files, files.read_text(path));
  if (!root["diagnostics"].is_list()) {
    fail(code::kMissingKey, root.span(), "the baseline has no list of \"diagnostics\"",
         "make one with --format json");
  }
  std::map<std::tuple<std::string, std::string_view, std::string_view>, std::int64_t> left;
  for (const Node& old : root["diagnostics"].children()) {
    // A baseline that is kept where it was made holds wherever the check runs.
    const std::string beside = path_beside(path, old["file"].text());
    ++left[{files.system().is_plain_file(beside) ? beside : path_beside("", old["file"].text()),
            old["code"].text(), old["message"].text()}];
  }
  std::int64_t dropped = 0;
  for (Candidate& each : candidates) {
    dropped += each.file.drop_if([&](const Diagnostic& found) {
      const auto old = left.find({path_beside("", found.file), found.code->name, found.message});
      // A file that cannot be read was not checked, then or now.
      return old != left.end() && found.code != &code::kIo && old->second-- > 0;
    });
  }
  return dropped;
}

}  // namespace sortie
