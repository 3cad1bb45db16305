#include "commands/record/engine.hpp"

#include <fmt/format.h>

#include "commands/record/copy/cache_files.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/source/codes.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "project/engine_codes.hpp"

namespace sortie::record {
namespace {

using Environment = std::map<std::string, std::string>;

void pass_on(std::initializer_list<const char*> names, Environment& environment) {
  for (const char* name : names) {
    if (std::string value = os::environment_value(name); !value.empty())
      environment.emplace(name, std::move(value));
  }
}

/// What an engine needs to start, and what the user asks for. A build's secrets are in neither.
Environment game_environment(const std::string& scratch, const std::vector<std::string>& passed) {
  // A game's language must not follow the machine's, and Godot 3 calls the locale C an error.
  Environment environment{{"SORTIE_SCRATCH", scratch}, {"LANG", "en_US.UTF-8"}, {"TZ", "UTC"}};
  for (const char* folder :
       {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "APPDATA", "LOCALAPPDATA"}) {
    environment[folder] = scratch + "/home";
  }
  pass_on(
      {"PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "XDG_RUNTIME_DIR", "DOTNET_ROOT", "SystemRoot",
       "SystemDrive", "ProgramFiles", "USERPROFILE", "TEMP", "TMP", "PATHEXT", "ComSpec"},
      environment);
  for (const std::string& entry : passed) {
    const std::size_t equals = entry.find('=');
    const std::string name = entry.substr(0, equals);
    const bool has_value = equals != std::string::npos;
    const std::string value =
        has_value ? entry.substr(equals + 1) : os::environment_value(name.c_str());
    if (name.empty() || (value.empty() && !has_value)) {
      fail_usage(fmt::format("--env: there is no variable {} to pass on", in_quotes(name)),
                 "set it, or give its value here as NAME=VALUE");
    }
    environment[name] = value;
  }
  return environment;
}

/// Why an engine of this version cannot play the project. Empty if it can.
std::string mismatch_of(const GameProject& project, const std::string& name,
                        const std::string& version) {
  constexpr int kOldestMinor = 3;
  const std::string engine =
      fmt::format("{} {}", in_quotes(name),
                  version.empty() ? "gives no version" : "is version " + in_quotes(version));
  if (!version.starts_with(fmt::format("{}.", project.major_version)))
    return fmt::format("the project is for Godot {}, and {}", project.major_version, engine);
  if (project.major_version == 4 &&
      parse_integer(split(version, '.')[1]).value_or(0) < kOldestMinor)
    return fmt::format("a recording needs Godot 4.{} or later, and {}", kOldestMinor, engine);
  if (project.needs_dotnet && version.find(".mono.") == std::string::npos)
    return "the project has C#, so it needs a .NET build of Godot, and " + engine;
  return {};
}

}  // namespace

Engine::Scratch::Scratch() : path(os::make_scratch_folder()) {
  if (path.empty())
    fail_file(code::kIo, {}, "cannot make a temporary folder for the engine",
              os::kIsWindows ? "TMP names the place for it" : "TMPDIR names the place for it");
}

Engine::Scratch::~Scratch() { remove_entry(path); }

Engine::Engine(const std::string& asked, const std::vector<std::string>& passed,
               const GameProject& project)
    : project_(project), environment_(game_environment(scratch_.path, passed)) {
  const std::string named = asked.empty() ? os::environment_value("SORTIE_GODOT") : asked;
  const std::string hint =
      fmt::format("name a Godot {} with --engine PATH, or in $SORTIE_GODOT", project.major_version);
  std::string problem =
      named.empty()
          ? "none of godot, godot4 and godot3-server is on the PATH"
          : fmt::format("the engine {} is not a program that can be run", in_quotes(named));
  bool has_major_version = false;
  for (const std::string& name : named.empty()
                                     ? std::vector<std::string>{"godot", "godot4", "godot3-server"}
                                     : std::vector{named}) {
    program_ = os::find_program(name);
    if (program_.empty()) continue;
    version_ = ask_version();
    std::string mismatch = mismatch_of(project, name, version_);
    if (mismatch.empty()) return;
    if (!has_major_version) problem = std::move(mismatch);
    has_major_version |= version_.starts_with(fmt::format("{}.", project.major_version));
  }
  fail_file(code::kNoEngine, project.settings->name(), problem, hint);
}

std::string Engine::ask_version() const {
  std::string said;
  os::run_child({program_, {"--headless", "--version"}, environment_, 20, true},
                [&](std::string_view bytes) { return (said += bytes).size() < 4096; });
  for (const std::string_view line : split(said, '\n')) {
    if (line.size() > 2 && line[1] == '.') return std::string(trimmed(line));
  }
  return {};
}

EngineRun Engine::run(const Launch& launch) const {
  remove_entry(scratch() + "/home");
  // Godot 3 opens its log in that folder before it has made it.
  if (project_.major_version == 3) make_folder(scratch() + "/home/" + project_.user_folder);

  os::ChildCommand command{program_, {"--path", launch.folder}, environment_, launch.timeout};
  command.has_network = launch.has_network;
  if (launch.has_window) {
    pass_on({"DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY"}, command.environment);
  } else {
    command.arguments.emplace_back(project_.major_version == 3 ? "--no-window" : "--headless");
  }
  command.arguments.insert(command.arguments.end(), launch.arguments.begin(),
                           launch.arguments.end());
  EngineLog log;
  const os::ChildEnd end = os::run_child(command, [&](std::string_view bytes) {
    log.take(bytes);
    return !launch.stops_at_failure || !log.has_failed();
  });
  return {end,
          std::move(log).errors(),
          {{os::real_path(launch.folder) + '/', "res://"},
           {os::real_path(scratch()) + '/', "user://"},
           {scratch() + '/', "user://"}}};
}

}  // namespace sortie::record
