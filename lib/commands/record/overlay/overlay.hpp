#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "commands/record/copy/private_copy.hpp"
#include "commands/record/overlay/rewrite.hpp"
#include "commands/record/project.hpp"

namespace sortie::record {

struct OverlayOptions {
  bool has_window = false;
  bool has_probes = false;
  bool operator<(const OverlayOptions& other) const {
    return std::pair(has_window, has_probes) < std::pair(other.has_window, other.has_probes);
  }
};

/// All that a Godot 4 project is played under: the recorder, settings and rewritten scripts.
struct GameOverlay {
  Overlay files;
  std::uint32_t probe_count = 0;
  /// By path from the project's folder. Add-ons, and folders that Godot ignores, have no probes.
  std::map<std::string, std::vector<ProbedLine>> probed_lines;
};

/// The path of the script that the engine starts, from the project's folder.
std::string main_loop_path();

GameOverlay make_overlay(const GameProject& project, const ImportedCopy& copy,
                         OverlayOptions options);

}  // namespace sortie::record
