#include "commands/explore/explore.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "commands/explore/checks_folder.hpp"
#include "commands/png_name.hpp"
#include "commands/record/play_faults.hpp"
#include "commands/test/verdict.hpp"
#include "formats/files/file_system.hpp"
#include "formats/files/paths.hpp"
#include "formats/image/png.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "load/level/format.hpp"
#include "project/engine_codes.hpp"
#include "project/project.hpp"
#include "render/level/level_picture.hpp"

namespace sortie {
namespace explore {
namespace {

/// One run of `sortie explore`.
class Explorer {
 public:
  Explorer(const ExploreJob& job, Context& context)
      : job_(job),
        context_(context),
        main_scene_(record::scene_to_play(job.project, context.files)),
        project_(open_project()),
        survey_(survey_project(project_, context.files)),
        folder_(job.output, context),
        arcade_(project_,
                {job.engine, job.environment, {}, {job.output + "/", job.plot}, keeps_network()},
                os::thread_count(job.threads), context.notes),
        search_(arcade_, survey_.controls, goal(), job.seed, job.effort * 1000, context.progress) {}

  Outcome run() {
    const bool wants_suite = job_.reach.empty();
    if (wants_suite) search_.replay(folder_.old_cases(job_.command_line));
    search_.run(main_scene_, wants_suite ? survey_.starts : std::vector<std::string>());
    require_started();
    const std::string result = wants_suite ? add_cases() : add_way_to_goal();
    report_faults();
    if (!job_.plot.empty()) folder_.add_file(job_.plot, plot());
    folder_.commit();
    context_.files.standard_output().write(describe_reach(result));
    if (wants_suite) return search_.faults().empty() ? Outcome::yes : Outcome::no;
    return search_.way_to({Feature::Kind::reached}) ? Outcome::yes : Outcome::undecided;
  }

 private:
  [[nodiscard]] record::GameProject open_project() const {
    record::GameProject project = record::open_game_project(main_scene_, context_.files);
    if (project.major_version != 4) {
      fail_file(code::kUsage, project.settings->name(),
                "explore needs Godot 4, and the project is for Godot 3");
    }
    // The folder gets a `.gdignore`, which would hide from Godot whatever of the game it holds.
    const std::string output = os::real_path(job_.output) + "/";
    for (const std::string& file : Project(context_.files, main_scene_).contents()) {
      const std::string extension = extension_of(file);
      if (extension == ".json" || extension == ".csv" || !os::real_path(file).starts_with(output))
        continue;
      fail_file(code::kUsage, job_.output,
                "the folder holds " + in_quotes(file) + ", which is part of the game",
                "give the checks a folder of their own");
    }
    return project;
  }

  [[nodiscard]] bool keeps_network() const {
    if (job_.has_network || os::can_withhold_network()) return job_.has_network;
    context_.notes.write("this system cannot keep the game off the network\n");
    return true;
  }

  /// A level that no scene file holds counts as the main scene.
  [[nodiscard]] std::string file_of_level(const std::string& resource) const {
    const std::string file = project_.file_of(resource);
    return file.empty() ? main_scene_ : file;
  }

  /// `--reach` as the scout takes it.
  [[nodiscard]] std::string goal() const {
    const std::string extension = extension_of(job_.reach);
    if (extension != ".tscn" && extension != ".scn") return job_.reach;
    const std::string& reach = job_.reach;
    for (const std::string& path :
         {reach, project_.file_of(reach.starts_with("res://") ? reach : "res://" + reach)}) {
      if (disk().is_plain_file(path)) return project_.resource_of(path);
    }
    fail_usage("--reach: there is no scene " + in_quotes(reach),
               suggestion(reach, survey_.scenes, "scenes"));
  }

  void require_started() {
    const auto has_started = [&](const Attempt& each) {
      return each.scene == main_scene_ && each.ticks >= 0;
    };
    if (std::ranges::any_of(search_.attempts(), has_started)) return;
    const record::Play play{.scene = main_scene_, .ticks = 1};
    record::require_whole(project_, play, arcade_.any_game().play(play), context_.diagnostics);
    fail_file(code::kGameFailed, main_scene_, "the game did not start");
  }

  [[nodiscard]] static std::string replay_command(const Attempt& attempt, const std::string& input,
                                                  std::int64_t ticks) {
    return suite::shell_command(std::array<std::string, 6>{"record", path_argument(attempt.scene),
                                                           "--input", path_argument(input),
                                                           "--ticks", std::to_string(ticks)});
  }

  std::string add_cases() {
    const std::vector<NewCase> cases = choose_cases(search_, arcade_, context_);
    folder_.add_cases(cases);
    json_["cases_added"] = cases.size();
    const std::string path = report::escape_line(folder_.suite_path());
    if (cases.empty() && search_.guarded().empty())
      fail_file(code::kUnrepeatable, main_scene_,
                "no input plays the same way twice, so there is no suite to write",
                "`sortie record --repeat 2` names the likely cause");
    return fmt::format("{} added to {}, and {} found\n", counted(std::ssize(cases), "case"), path,
                       counted(std::ssize(search_.faults()), "fault"));
  }

  std::string add_way_to_goal() {
    const std::string goal = in_quotes(job_.reach);
    if (const auto way = search_.way_to({Feature::Kind::reached})) {
      const auto& [attempt, tick] = *way;
      const std::string input = folder_.add_input("reach", attempt->input_until(tick));
      json_["way"] = {{"input", input}, {"ticks", tick}};
      return fmt::format("reached {} at tick {}: {}\n", goal, tick,
                         report::escape_line(replay_command(*attempt, input, tick)));
    }
    const bool is_unseen =
        !this->goal().starts_with("res://") && !search_.way_to({Feature::Kind::goal});
    return fmt::format("found no way to {}{}, which proves nothing\n", goal,
                       is_unseen ? ", nor any node of that name" : "");
  }

  [[nodiscard]] Diagnostic diagnose_fault(const FoundFault& found) const {
    const GameFault& fault = found.fault;
    const std::string& scene = found.attempt->scene;
    switch (fault.kind) {
      case GameFault::Kind::fall:
        return diagnose_file(
            code::kGameFault, file_of_level(fault.level), 0,
            fmt::format("the player falls out of the world for good, from ({}, {})", fault.place.x,
                        fault.place.y));
      case GameFault::Kind::hang:
        return diagnose_file(code::kGameFault, scene, 0,
                             fmt::format("the game hangs at tick {}", fault.tick));
      case GameFault::Kind::crash:
        return diagnose_file(code::kGameFault, scene, 0, "the engine crashes");
      default:
        return record::diagnose_engine_message(code::kGameFault, project_, fault.error, scene);
    }
  }

  void report_faults() {
    constexpr std::array<std::string_view, 5> kStems{"script-error", "engine-error", "fall", "hang",
                                                     "crash"};
    for (const FoundFault& found : search_.faults()) {
      const std::string input = folder_.add_input(
          fmt::format("faults/{}", kStems.at(static_cast<std::size_t>(found.fault.kind))),
          found.attempt->input_until(found.fault.tick));
      Diagnostic diagnostic = diagnose_fault(found);
      diagnostic.hint = "to replay it: " + replay_command(*found.attempt, input, found.fault.tick);
      // The question of `--reach` has its own answer.
      if (!job_.reach.empty()) diagnostic.severity = Severity::warning;
      json_["faults"].push_back({{"type", kStems.at(static_cast<std::size_t>(found.fault.kind))},
                                 {"message", diagnostic.message},
                                 {"scene", found.attempt->scene},
                                 {"input", input},
                                 {"ticks", found.fault.tick}});
      context_.diagnostics.add(std::move(diagnostic));
    }
  }

  /// `result` is the last line of the text.
  [[nodiscard]] std::string describe_reach(const std::string& result) {
    record::Playthrough all;
    std::string& probes = all.report.reached_probes;
    std::set<std::string> scenes;
    for (const Attempt& attempt : search_.attempts()) {
      for (const auto& [tick, feature] : attempt.features) {
        if (feature.kind == Feature::Kind::scene) scenes.insert(feature.text);
        if (feature.kind != Feature::Kind::line) continue;
        const auto probe = static_cast<std::size_t>(parse_integer(feature.text).value_or(0));
        probes.resize(std::max(probes.size(), probe / 8 + 1));
        probes[probe / 8] = static_cast<char>(probes[probe / 8] | 1 << probe % 8);
      }
    }
    std::vector<std::string> unreached = survey_.scenes;
    const std::size_t reached = std::erase_if(unreached, [&](const std::string& scene) {
      return scenes.contains(project_.resource_of(scene));
    });
    record::ScriptCoverage coverage;
    arcade_.any_game().add_coverage(all, coverage);
    if (job_.json) {
      const record::ScriptCoverage::Totals totals = coverage.totals();
      json_.update({{"plays", search_.attempts().size()},
                    {"scenes", survey_.scenes.size()},
                    {"unreached_scenes", unreached},
                    {"lines", totals.lines},
                    {"reached_lines", totals.reached},
                    {"idle_scripts", totals.idle}});
      return json_document(json_);
    }
    std::string text =
        fmt::format("scenes: {} of {} reached, in {}\n", reached, survey_.scenes.size(),
                    counted(std::ssize(search_.attempts()), "play"));
    for (const std::string& scene : unreached)
      text += "never reached: " + report::escape_line(scene) + "\n";
    return text + coverage.summary() + result;
  }

  /// A binary scene is not read. An empty level stands in, which messages call by the project's
  /// settings file.
  [[nodiscard]] level::Level level_to_plot(const std::string& resource,
                                           Diagnostics& diagnostics) const {
    const std::string file = file_of_level(resource);
    if (extension_of(file) != ".tscn") return {.source = project_.settings};
    const Source& source = context_.files.read_text(file);
    return level::open_level({context_.files, diagnostics, source, {}, {}}).level;
  }

  /// Where the player went, over the level in which it went furthest.
  [[nodiscard]] std::string plot() const {
    std::map<std::string, std::vector<level::Polygon>> trails;
    std::map<std::string, std::size_t> points;
    for (const Attempt& attempt : search_.attempts()) {
      for (const Trail& trail : attempt.trails) {
        if (trail.points.size() > 1) trails[trail.level].push_back(trail.points);
        points[trail.level] += trail.points.size() - 1;
      }
    }
    const auto busiest =
        std::ranges::max_element(points, {}, [](const auto& each) { return each.second; });
    const std::string resource = busiest == points.end() ? "" : busiest->first;
    if (trails[resource].empty())
      context_.notes.write("no player moved, so the plot has no paths\n");
    Diagnostics unused;  // `validate` and `preview` say what is wrong with a level's art.
    const level::Level level = level_to_plot(resource, unused);
    // The frame holds the level and the paths, and has a size even if there is neither.
    constexpr double kMargin = 64;  // Pixels.
    const std::vector<level::Polygon>& paths = trails[resource];
    const Vec2d start = paths.empty() ? Vec2d() : paths.front().front();
    Box2d frame = level::picture_frame(level, context_.files).value_or(Box2d::around(start, start));
    for (const level::Polygon& path : paths) {
      for (const Vec2d point : path) frame = frame.with(Box2d::around(point, point));
    }
    const level::LevelPictureOptions options{
        .dimmed = true,
        .overlays = {level::Overlay{
            .shapes = paths, .color = canvas::rgb(0xffb000), .is_open = true}},
        .frame = frame.grown(kMargin)};
    return canvas::encode_png(level::level_picture(level, options, context_.files, unused));
  }

  const ExploreJob& job_;
  Context& context_;
  std::string main_scene_;
  record::GameProject project_;
  Survey survey_;
  ChecksFolder folder_;
  Arcade arcade_;
  Search search_;
  Json json_{{"cases_added", 0}, {"way", nullptr}, {"faults", Json::array()}};
};

}  // namespace
}  // namespace explore

Outcome ExploreJob::run(Context& context) const {
  require_png_name("--plot", plot);
  if (output == "-" || plot == "-") fail_usage("-o takes a folder, and --plot a file's name");
  return explore::Explorer(*this, context).run();
}

}  // namespace sortie
