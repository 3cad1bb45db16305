#include "commands/validate/exact_paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "os/folders.hpp"

namespace sortie {

const std::vector<std::string>& ExactPaths::names_in(const std::string& folder) {
  const auto [entry, is_new] = listings_.try_emplace(folder);
  if (!is_new) return entry->second;
  for (os::FolderEntry& each : os::list_folder(folder).entries) {
    if (!each.leads_nowhere) entry->second.push_back(std::move(each.name));
  }
  std::ranges::sort(entry->second);
  return entry->second;
}

std::optional<std::string> ExactPaths::why_missing_below(std::string folder,
                                                         std::string_view path) {
  const std::string normal = path_beside("", path);
  for (const std::string_view step : split(normal, '/')) {
    if (step.empty() || step == ".") continue;
    const std::vector<std::string>& names = names_in(folder);
    if (step != ".." && !std::binary_search(names.begin(), names.end(), step)) {
      const std::optional<std::string> near = search_.nearest(step, names);
      if (!near) return fmt::format("{} holds no {}", in_quotes(folder), in_quotes(step));
      if (lower_case(*near) != lower_case(step))
        return fmt::format("did you mean {}?", in_quotes(*near));
      return fmt::format("it is spelt {}, and case counts once a game is exported",
                         in_quotes(*near));
    }
    folder += '/';
    folder = path_beside(folder, step);
  }
  return {};
}

std::optional<std::string> ExactPaths::why_missing(const std::string& file,
                                                   std::string_view written) {
  constexpr std::string_view kResource = "res://";
  const std::string folder = path_beside(file, ".");
  if (written.empty()) return "the path is empty";
  if (!written.starts_with(kResource) && !written.starts_with("uid://")) {
    if (written.starts_with('/') || written.find(':') != std::string_view::npos) {
      return "write it from this file's folder, or from res://";
    }
    return why_missing_below(folder, written);
  }
  Project& project = projects_.try_emplace(folder, files_, file).first->second;
  if (project.settings_path().empty()) return "no folder above this file holds a project.godot";
  if (written.starts_with(kResource)) {
    return why_missing_below(path_beside(project.settings_path(), "."),
                             written.substr(kResource.size()));
  }
  if (!project.find(file, written).empty()) return {};
  return "no script, text scene, text resource or imported file of the project has this uid";
}

}  // namespace sortie
