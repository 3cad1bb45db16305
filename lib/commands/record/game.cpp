#include "commands/record/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/files/file_system.hpp"
#include "formats/files/paths.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/embedded.hpp"
#include "formats/source/text.hpp"
#include "os/native_path.hpp"
#include "project/engine_codes.hpp"

namespace sortie::record {
namespace {

constexpr double kImportSeconds = 600;

CopySource copy_source(const GameProject& project, const std::vector<std::string>& outputs) {
  CopySource source{project.folder, project.major_version};
  const std::filesystem::path folder = native_path(os::real_path(project.folder));
  for (const std::string& output : outputs) {
    if (output.empty() || output == "-") continue;
    source.left_out.push_back(
        native_path(os::real_path(output)).lexically_relative(folder).generic_string());
  }
  return source;
}

/// An asset that is not imported fails to load, and the error names it. What follows a failure
/// only tells of the files that depend on it.
bool may_lack_an_asset(const EngineRun& run) {
  for (const EngineMessage& error : run.errors) {
    if (error.text.find("res://") != std::string::npos) return true;
    if (error.kind != EngineMessage::Kind::other) break;
  }
  return false;
}

Json input_row_json(const InputRow& row) {
  return Json::array({row.tick, row.action, row.strength,
                      row.pointer ? Json(row.pointer->x) : Json(),
                      row.pointer ? Json(row.pointer->y) : Json()});
}

}  // namespace

Game::Game(const GameProject& project, GameOptions options, Writer& notes)
    : project_(project),
      options_(std::move(options)),
      notes_(notes),
      engine_(options_.engine, options_.environment, project),
      copy_(copy_source(project, options_.outputs), engine_.version(), engine_.scratch(),
            [this](const std::string& folder) { return import(folder); }),
      tick_rate_(project.tick_rate) {}

bool Game::import(const std::string& folder) const {
  using How = os::ChildEnd::How;
  notes_.write("importing the project first\n");
  const bool is_godot3 = project_.major_version == 3;
  const os::ChildEnd end = engine_
                               .run({folder,
                                     is_godot3 ? std::vector<std::string>{"--editor", "--quit"}
                                               : std::vector<std::string>{"--import"},
                                     options_.timeout.value_or(kImportSeconds)})
                               .end;
  if (end.how == How::timed_out) {
    fail_file(code::kGameFailed, project_.settings->name(),
              "the engine ran out of time as it imported the project", "raise --timeout");
  }
  // The editor is known to crash as it quits, with its work done.
  const bool has_worked = is_godot3 || disk().is_plain_file(folder + "/.godot/uid_cache.bin");
  if (end.how != How::exited && !(end.how == How::crashed && has_worked)) {
    fail_file(code::kGameFailed, project_.settings->name(),
              "the engine did not finish importing the project",
              "`godot --headless --import` there shows what it says");
  }
  return end.how == How::exited;
}

const GameOverlay& Game::overlay(OverlayOptions options) {
  if (!overlays_.contains(options)) {
    overlays_[options] = project_.major_version == 3
                             ? GameOverlay{}
                             : make_overlay(project_, copy_.imported(), options);
  }
  return overlays_.at(options);
}

void Game::write_job(const Play& play, std::uint32_t probe_count, bool is_rate_known) const {
  for (const char* result : {"/take", "/report", "/probes", "/scout"})
    remove_entry(scratch() + result);
  write_afresh(scratch() + "/job.json",
               json_line({{"scene", project_.resource_of(play.scene)},
                          {"ticks", play.ticks},
                          {"tick_rate", tick_rate_},
                          {"is_rate_known", is_rate_known},
                          {"seed", std::to_string(play.seed)},
                          {"events", play.has_events},
                          {"probes", probe_count},
                          {"is_captured", play.is_captured},
                          {"scout", play.scout},
                          {"nodes", play.nodes},
                          {"groups", play.groups},
                          {"input", json_list(play.input, input_row_json)}}));
}

Playthrough Game::play_once(const Play& play, bool is_rate_known) {
  const GameOverlay& under = overlay({play.is_captured, play.has_probes});
  write_job(play, under.probe_count, is_rate_known);
  const double seconds =
      std::floor(static_cast<double>(play.ticks) / static_cast<double>(tick_rate_));
  Launch launch{.folder = copy_.set_up(under.files),
                .arguments = {"--quiet", "--fixed-fps", std::to_string(tick_rate_), "-s"},
                .timeout = options_.timeout.value_or(60 + seconds * (play.is_captured ? 100 : 1)),
                .has_window = play.is_captured,
                .stops_at_failure = true,
                .has_network = options_.has_network};
  if (project_.major_version == 3) {
    write_afresh(launch.arguments.emplace_back(scratch() + "/recorder.gd"),
                 embedded_file("lib/commands/record/assets/recorder_godot3.gd"));
  } else {
    launch.arguments.push_back("res://" + main_loop_path());
    launch.arguments.push_back(project_.resource_of(play.scene));
  }
  if (play.is_captured) {
    launch.arguments.insert(launch.arguments.begin(),
                            {"--windowed", "--disable-vsync", "--audio-driver", "Dummy"});
  }
  Playthrough played{.run = engine_.run(launch), .timeout = launch.timeout};
  played.take = read_take(scratch() + "/take", play.scene, played.run);
  played.report = read_play_report(scratch());
  return played;
}

Playthrough Game::play(const Play& play) {
  const auto import_assets = [&] {
    copy_.import_assets();
    overlays_.clear();
  };
  // A person should not have to play twice.
  if (play.is_captured) import_assets();
  bool is_rate_known = false;
  for (bool may_import = !play.is_captured;;) {
    Playthrough played = play_once(play, is_rate_known);
    const std::optional<std::int64_t> rate = played.report.tick_rate;
    const bool has_wrong_rate = rate && !std::exchange(is_rate_known, true) && rate != tick_rate_;
    if (has_wrong_rate) {
      // The recorder has stopped at tick 0, since a frame must last one tick.
      tick_rate_ = *rate;
    } else if (may_import && copy_.imported().has_unimported_assets() &&
               may_lack_an_asset(played.run)) {
      may_import = false;
      import_assets();
    } else {
      return played;
    }
  }
}

void Game::add_coverage(const Playthrough& played, ScriptCoverage& coverage) {
  for (const auto& [path, lines] : overlay({.has_probes = true}).probed_lines) {
    coverage.add(path_beside(project_.settings->name(), path), lines, played.report.reached_probes);
  }
}

std::vector<UnfaithfulUse> Game::csharp_uses() const {
  std::vector<UnfaithfulUse> uses;
  if (engine_.version().find(".mono.") == std::string::npos) return uses;
  for (const auto& [path, listed] : copy_.imported().listing()) {
    if (!listed.is_seen || !path.ends_with(".cs") || path.starts_with("addons/")) continue;
    const std::string text = read_start(copy_.imported().folder() + "/" + path);
    std::int64_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
      ++number;
      for (const std::string_view call :
           {"DateTime.Now", "DateTime.UtcNow", "Stopwatch.", "Environment.TickCount",
            "Time.GetTicks", "FromSystem(", "new Random()", "Random.Shared", ".Randomize()",
            "new RandomNumberGenerator()", "Task.Run(", "Task.Delay(", "new Thread("}) {
        if (line.substr(0, line.find("//")).find(call) == line.npos) continue;
        uses.push_back({"has C# that follows the wall clock", "res://" + path, number});
        break;
      }
    }
  }
  return uses;
}

EngineRun Game::run_script(std::string_view source) {
  copy_.import_assets();
  overlays_.clear();
  const std::string script = scratch() + "/script.gd";
  write_afresh(script, source);
  return engine_.run(
      {copy_.set_up({}), {"--quiet", "-s", script}, options_.timeout.value_or(kImportSeconds)});
}

}  // namespace sortie::record
