#pragma once

#include <functional>
#include <memory>
#include <string>

#include "load/kinds/kind.hpp"
#include "load/play_options.hpp"
#include "render/page/html.hpp"
#include "render/preview/ticks.hpp"

namespace sortie::scene {
struct Model;
}

// A page is one HTML file that plays a run.

namespace sortie::page {

/// A run at tick 0, with what is known of where it came from.
struct Subject {
  std::unique_ptr<Run> run;
  std::string file;  ///< What is played, for a refusal to name.
  std::shared_ptr<const scene::Model> scene;
  Node level;                 ///< A scene's `level`.
  bool is_recording = false;  ///< No row of a file defines its things.
  bool is_game = false;       ///< It was recorded in Godot, and `file` is the first scene.
};

/// As `open_run`.
Subject open_subject(const Input& input, const PlayOptions& options, Context& context);

/// A recording of the game whose first scene is `scene`.
Subject open_game_subject(std::shared_ptr<const Spool> recording, const std::string& scene,
                          double tick_rate, Context& context);

class Draft;

struct PageOptions {
  preview::PictureOptions picture;  ///< The ticks, and the one to open at.
  std::vector<std::string> only;
  WatchLink watch;
  /// Adds to the page, once the run has been played.
  std::function<void(Draft&)> annotate;
};

/// Throws `Error`, before it plays, for a run that is too large.
std::string page_of(Subject subject, const PageOptions& options, Context& context);

}  // namespace sortie::page
