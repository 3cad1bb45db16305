#include "commands/record/overlay/overlay.hpp"

#include <fmt/format.h>

#include "formats/files/paths.hpp"
#include "formats/godot/text.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/embedded.hpp"

namespace sortie::record {
namespace {

/// Added to `project.godot`. Work on other threads would end at no fixed tick, and the recorder
/// must start and be heard whatever the game's settings say.
constexpr std::string_view kOwnSettings = R"(
[navigation]
world/map_use_async_iterations=false
world/region_use_async_iterations=false
avoidance/thread_model/avoidance_use_multiple_threads=false
baking/thread_model/baking_use_multiple_threads=false
[physics]
2d/run_on_separate_thread=false
3d/run_on_separate_thread=false
[rendering]
driver/threads/thread_model=1
[display]
window/size/resizable=false
[debug]
gdscript/warnings/exclude_addons=true
file_logging/enable_file_logging.pc=false
[application]
config/disable_project_settings_override=false
run/disable_stderr=false
)";

OverlayFile fixed_file(std::string bytes) {
  const std::uint64_t version = digest_after(0, bytes);
  return {version, [own = std::move(bytes)] { return own; }};
}

std::string as_godot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

/// A scene or resource with a syntax error stays as it is, for the engine to report if it is used.
std::string rewrite_built_in_scripts(const std::string& text, RewriteOptions options) {
  StringWriter unused;
  Files files(unused);
  const Source& source = files.hold(options.resource, text);
  std::string result;
  std::size_t done = 0;
  try {
    for (const GodotSection& section : parse_godot_text(files, source)) {
      const GodotEntry* entry = section.property("script/source");
      const Node script = godot_value(files, entry);
      if (!script.is_string()) continue;
      options.first_line = source.position(entry->value.begin).line;
      result.append(text, done, entry->value.begin - done)
          .append(as_godot_string(rewrite_script(script.text(), options)));
      done = entry->value.end;
    }
  } catch (const Error&) {
    return text;
  }
  return result.append(text, done);
}

std::string rewrite_file(const std::string& path, const RewriteOptions& options) {
  const std::string text = read_start(path);
  return extension_of(path) == ".gd" ? rewrite_script(text, options)
                                     : rewrite_built_in_scripts(text, options);
}

void add_recorder(const GameProject& project, Overlay& files) {
  const std::string folder(kRecorderFolder);
  for (const EmbeddedFile& asset : embedded_files()) {
    if (asset.path.starts_with("lib/commands/record/") && asset.path.ends_with("_godot4.gd"))
      files[folder + file_name_of(asset.path)] = fixed_file(std::string(asset.bytes));
  }
  files[folder + "probes.tres"] =
      fixed_file("[gd_resource type=\"BitMap\" format=3]\n[resource]\n");
  // The game's own main loop keeps all of its functions.
  files[main_loop_path()] =
      fixed_file(fmt::format("extends {}\nvar _sortie_recorder: RefCounted = "
                             "preload(\"recorder_godot4.gd\").new(self)\n",
                             project.main_loop));
}

}  // namespace

std::string main_loop_path() { return std::string(kRecorderFolder) + "main_loop.gd"; }

GameOverlay make_overlay(const GameProject& project, const ImportedCopy& copy,
                         OverlayOptions options) {
  GameOverlay overlay;
  add_recorder(project, overlay.files);
  overlay.files["project.godot"] =
      fixed_file(read_start(copy.folder() + "/project.godot").append(kOwnSettings));
  const std::uint64_t rules = rewrite_version() + (options.has_window ? 1 : 0);
  Probes probes;
  for (const auto& [path, file] : copy.files()) {
    if (file.facts.holds_script == 0) continue;
    const std::string original = copy.folder() + "/" + path;
    RewriteOptions rewrite{.resource = "res://" + path, .has_window = options.has_window};
    if (options.has_probes && copy.listing().at(path).is_seen && !path.starts_with("addons/")) {
      rewrite.probes = &probes;
      overlay.files[path] = fixed_file(rewrite_file(original, rewrite));
      overlay.probed_lines[path] = std::exchange(probes.lines, {});
    } else {
      overlay.files[path] = {file.digest ^ rules, [=] { return rewrite_file(original, rewrite); }};
    }
  }
  overlay.probe_count = probes.count;
  return overlay;
}

}  // namespace sortie::record
