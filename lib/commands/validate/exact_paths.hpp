#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/source/word_search.hpp"
#include "project/project.hpp"

namespace sortie {

/// Finds paths as a case-sensitive system would, on any system. Each folder is listed once.
class ExactPaths {
 public:
  explicit ExactPaths(Files& files) : files_(files) {}

  /// Nothing if the path that is `written` in `file` exists, and else a hint. It starts at that
  /// file's folder, or is Godot's `res://` or `uid://`.
  std::optional<std::string> why_missing(const std::string& file, std::string_view written);

 private:
  std::optional<std::string> why_missing_below(std::string folder, std::string_view path);
  const std::vector<std::string>& names_in(const std::string& folder);

  Files& files_;
  std::map<std::string, std::vector<std::string>> listings_;  ///< Sorted.
  std::map<std::string, Project> projects_;                   ///< By folder.
  WordSearch search_;
};

}  // namespace sortie
