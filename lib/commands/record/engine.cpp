#include "commands/record/engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "formats/files/file_streams.hpp"
#include "formats/source/codes.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "os/native_path.hpp"
#include "project/engine_codes.hpp"

namespace sortie::record {
namespace {

/// Picks the errors out of what the engine prints, in bounded memory. Each is a line such as
/// `SCRIPT ERROR: …`, and indented lines that say where.
class ErrorLog {
 public:
  explicit ErrorLog(EngineRun& run) : run_(run) {}

  void take(std::string_view bytes) {
    constexpr std::size_t kLongestLine = 1000;
    for (const char byte : bytes) {
      if (byte == '\n') {
        take_line(std::exchange(line_, {}));
      } else if (line_.size() < kLongestLine) {
        line_ += byte;
      }
    }
  }

  [[nodiscard]] bool has_whole_script_error() const {
    return run_.script_error && (open_ != &*run_.script_error);
  }

 private:
  void take_line(const std::string& line) {
    if (line.starts_with(' ') || line.starts_with('\t')) return take_place(line);
    open_ = timed_ = nullptr;
    if (line.starts_with("sortie: tick")) ++tick_;
    const std::size_t label = line.find("ERROR: ");
    if (label == std::string::npos) return;
    const EngineMessage message{.text = std::string(trimmed(line.substr(label + 7))),
                                .tick = tick_};
    constexpr std::size_t kMostKept = 5;
    if (std::string_view(line).substr(0, label).ends_with("SCRIPT ")) {
      if (!run_.script_error) open_ = &run_.script_error.emplace(message);
      return;
    }
    constexpr std::size_t kMaxTimedErrors = 10'000;
    if (run_.errors_by_tick.size() < kMaxTimedErrors)
      timed_ = &run_.errors_by_tick.emplace_back(message);
    if (run_.errors.size() < kMostKept &&
        std::ranges::count(run_.errors, message.text, &EngineMessage::text) == 0) {
      open_ = &run_.errors.emplace_back(message);
    }
  }

  void take_place(std::string_view line) {
    const std::size_t start = line.find("res://");
    const std::size_t colon = line.rfind(':');
    if (start == std::string_view::npos || colon < start + 6) return;
    const std::string_view rest = line.substr(colon + 1);
    for (EngineMessage* message : {std::exchange(open_, nullptr), std::exchange(timed_, nullptr)}) {
      if (message == nullptr) continue;
      message->script = line.substr(start, colon - start);
      message->line =
          parse_integer(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0);
    }
  }

  EngineRun& run_;
  std::string line_;
  EngineMessage* open_ = nullptr;   ///< The one whose place may follow.
  EngineMessage* timed_ = nullptr;  ///< The same, among `errors_by_tick`.
  std::int64_t tick_ = 0;
};

}  // namespace

Engine::Home::Home() : path(os::make_scratch_folder()) {
  if (path.empty())
    fail_file(code::kIo, {}, "cannot make a temporary folder for the engine",
              os::kIsWindows ? "TMP names the place for it" : "TMPDIR names the place for it");
}

Engine::Home::~Home() {
  std::error_code ignored;
  std::filesystem::remove_all(native_path(path), ignored);
}

Engine::Engine(const std::string& asked, const Project& project) : project_(project) {
  const std::string named = asked.empty() ? os::environment_value("SORTIE_GODOT") : asked;
  const std::string hint =
      fmt::format("name a Godot {} with --engine PATH, or in $SORTIE_GODOT", project.major_version);
  std::string problem =
      named.empty()
          ? "none of godot, godot4 and godot3-server is on the PATH"
          : fmt::format("the engine {} is not a program that can be run", in_quotes(named));
  for (const std::string& name : named.empty()
                                     ? std::vector<std::string>{"godot", "godot4", "godot3-server"}
                                     : std::vector{named}) {
    program_ = os::find_program(name);
    if (program_.empty()) continue;
    const std::string found = version();
    if (found.starts_with(fmt::format("{}.", project.major_version))) return;
    problem = fmt::format("the project is for Godot {}, and {} {}", project.major_version,
                          in_quotes(name),
                          found.empty() ? "gives no version" : "is version " + in_quotes(found));
  }
  fail_file(code::kNoEngine, project.settings->name(), problem, hint);
}

std::string Engine::scratch(std::string_view name) const {
  return fmt::format("{}/{}", home_.path, name);
}

os::ChildCommand Engine::command(std::vector<std::string> arguments, double timeout) const {
  os::ChildCommand command{
      program_, std::move(arguments), {{"SORTIE_SCRATCH", home_.path}}, timeout};
  for (const char* folder :
       {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "APPDATA", "LOCALAPPDATA"}) {
    command.environment[folder] = scratch("home");
  }
  // A game's language must not follow the machine's, and Godot 3 calls the locale C an error.
  command.environment["LANG"] = "en_US.UTF-8";
  return command;
}

std::string Engine::version() const {
  os::ChildCommand ask = command({"--headless", "--version"}, 20);
  ask.hears_output = true;
  std::string said;
  os::run_child(ask, [&](std::string_view bytes) { return (said += bytes).size() < 4096; });
  for (const std::string_view line : split(said, '\n')) {
    if (line.size() > 2 && line[1] == '.') return std::string(trimmed(line));
  }
  return {};
}

EngineRun Engine::import(double timeout) const {
  std::vector<std::string> arguments{"--path", project_.folder, "--headless", "--import"};
  if (project_.major_version == 3)
    arguments = {"--path", project_.folder, "--no-window", "--editor", "--quit"};
  EngineRun run;
  ErrorLog log(run);
  run.end = os::run_child(command(arguments, timeout), [&](std::string_view bytes) {
    log.take(bytes);
    return true;
  });
  return run;
}

EngineRun Engine::play(const std::string& recorder, double timeout) const {
  // Each take starts with no saved game.
  std::error_code ignored;
  std::filesystem::remove_all(native_path(scratch("home")), ignored);
  // Godot 3 opens its log in that folder before it has made it.
  std::filesystem::create_directories(native_path(scratch("home/" + project_.user_folder)),
                                      ignored);

  std::vector<std::string> arguments{"--quiet", "--fixed-fps",   std::to_string(project_.tick_rate),
                                     "--path",  project_.folder, "-s",
                                     recorder};
  if (project_.major_version == 3) {
    arguments.emplace_back("--no-window");
  } else {
    arguments.insert(arguments.end(), {"--headless", project_.scene_resource()});
  }
  EngineRun run{.folders = {{resolved_path(home_.path) + '/', "user://"},
                            {home_.path + '/', "user://"},
                            {resolved_path(project_.folder) + '/', "res://"}}};
  ErrorLog log(run);
  run.end = os::run_child(command(arguments, timeout), [&](std::string_view bytes) {
    log.take(bytes);
    return !log.has_whole_script_error();
  });
  return run;
}

}  // namespace sortie::record
