#include "commands/page/draft.hpp"

#include <algorithm>

#include "commands/page/backdrop.hpp"
#include "commands/page/size_limit.hpp"
#include "commands/review/node_places.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/text.hpp"
#include "project/project.hpp"
#include "render/canvas/css_color.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::page {
namespace {

// Each in the order of its enum.
constexpr std::array<std::string_view, 5> kPageRoles{"agent", "player", "enemy", "bullet", "shot"};
constexpr std::array<std::string_view, 3> kPageShapes{"round", "needle", "ring"};
constexpr std::array<std::string_view, 7> kPageSwatches{"dot",  "ring",  "needle", "dart",
                                                        "line", "cross", "patch"};

Json numbers_json(std::initializer_list<double> numbers) {
  return json_list(numbers, [](double number) { return number; });
}

Json area_json(Area area) {
  return numbers_json({area.min.x, area.min.y, area.size.x, area.size.y});
}

}  // namespace

Draft::Draft(const Subject& subject, const review::SourceIndex& sources, preview::TickRange range,
             Context& context)
    : events(range),
      subject_(subject),
      info_(subject.run->info()),
      sources_(sources),
      range_(range),
      context_(context),
      scenes_{{0, subject.file}},
      frames_(info_,
              [this](std::string_view id, std::uint32_t look) {
                return identify(id, kPageRoles[static_cast<std::size_t>(info_.looks[look].role)],
                                look);
              }),
      differences_(info_.pixels_per_unit, info_.field) {
  for (const std::string_view role : FrameLog::kMarkRoles)
    families_.push_back({.role = role, .stem = role == "player" ? "player" : ""});
}

void Draft::play() {
  Run& run = *subject_.run;
  for (std::int64_t tick = 0; tick <= range_.to; ++tick) {
    preview::advance_to(run, tick, context_.progress);
    run.list_events(*this);
    if (tick < range_.from) continue;
    frames_.take(run.frame({.marks = true}));
    counts_.add_count(info_.has_bullets ? run.census().bullets : run.census().things);
    require_few_bytes(subject_, {range_.from, tick}, frames_.reel.size() + events.size());
  }
}

void Draft::take(std::int64_t tick, const Event& event) {
  if (subject_.is_game && event.type == Event::Type::scene && tick > 0 && tick <= range_.to)
    scenes_.push_back(
        {tick, Project(context_.files, subject_.file).find(subject_.file, event.name)});
  events.take(tick, event);
}

Identity Draft::identify(std::string_view id, std::string_view role,
                         std::optional<std::uint32_t> look) {
  constexpr std::size_t kMostDigits = 12;
  const std::string_view digits = id.substr(review::id_stem(id).size());
  // A game's node may have a line of its own in the scene, unless a script spawned it.
  const bool has_number = !digits.empty() && digits.size() <= kMostDigits &&
                          (digits == "0" || digits[0] != '0') &&
                          (!subject_.is_game || review::id_stem(id).ends_with('#'));
  const SpawnSource* source = look ? sources_.source_of(id, *look) : sources_.source_of(id);
  Family family{role, look, std::string(has_number ? review::id_stem(id) : id), source,
                scenes_.size() - 1};
  const auto [entry, is_new] = family_numbers_.try_emplace(
      {family.stem, role, look, source != nullptr ? source - sources_.spawn_sources().data() : -1,
       family.scene},
      static_cast<std::uint32_t>(families_.size()));
  if (is_new) families_.push_back(std::move(family));
  return {entry->second, has_number ? parse_integer(digits).value_or(0) : -1};
}

void Draft::add_difference(std::int64_t tick, std::string_view id, std::optional<Vec2d> expected,
                           std::optional<Vec2d> actual) {
  if (tick < range_.from || tick > range_.to) return;
  while (range_.from + differences_.ticks() < tick) differences_.end_tick();
  if (different_ticks_.empty() || different_ticks_.back() != tick) {
    require_few_bytes(subject_, {range_.from, tick}, differences_.size());
    different_ticks_.push_back(tick);
  }
  for (const auto& [role, place] : {std::pair("old", expected), std::pair("new", actual)}) {
    const std::uint64_t key = hash_step(hash_text(id), hash_text(role));
    if (place && !differences_.extend(key, {*place}))
      differences_.begin(key, identify(id, role, {}), {*place});
  }
}

/// Writes the description of a run, and gathers the bytes that it refers to.
struct Draft::Packer {
  Draft& draft;
  const RunInfo& info = draft.info_;
  Files& files = draft.context_.files;
  std::vector<std::string> parts;
  std::optional<Box2d> levels;  ///< What the backdrops cover.

  /// The number by which the description refers to `bytes`.
  std::size_t part(std::string bytes) {
    parts.push_back(std::move(bytes));
    return parts.size() - 1;
  }

  /// The row of a file that each family comes from.
  [[nodiscard]] std::vector<review::Mover> origins() const {
    std::vector<review::Mover> origins;
    for (const Family& family : draft.families_) {
      const SpawnSource* source = family.source;
      if (source == nullptr) {
        origins.emplace_back();
      } else if (!draft.subject_.is_recording) {
        origins.push_back(draft.sources_.mover_of(*source));
      } else {
        origins.push_back({draft.subject_.is_game ? '"' + family.stem + '"' : ""});
      }
    }
    // Families come in the order of their scenes.
    for (std::size_t first = 0, end = 0; draft.subject_.is_game && first < origins.size();) {
      const std::size_t scene = draft.families_[first].scene;
      while (end < origins.size() && draft.families_[end].scene == scene) ++end;
      Diagnostics unused;  // The engine has played the scene, whatever sortie makes of it.
      attempt(unused, [&] {
        review::place_nodes(std::span(origins).subspan(first, end - first),
                            draft.scenes_[scene].path, files);
        return Outcome::yes;
      });
      first = end;
    }
    return origins;
  }

  [[nodiscard]] Json families() const {
    const std::vector<canvas::Color> colors = draft.frames_.inks.all();
    const std::vector<std::string> value_ids = draft.subject_.run->value_info().id_of_look;
    const std::vector<review::Mover> rows = origins();
    Json list = Json::array();
    for (const Family& family : draft.families_) {
      const review::Mover& origin = rows[list.size()];
      const Look look = family.look ? info.looks[*family.look] : Look();
      Json& entry = list.emplace_back(Json::object());
      entry["role"] = family.role;
      entry["stem"] = family.stem;
      entry["shape"] = kPageShapes[static_cast<std::size_t>(look.shape)];
      entry["radius"] = family.role == "player" ? info.player_radius : look.radius;
      entry["length"] = look.length;
      entry["color"] = family.look ? canvas::css_color(colors[*family.look]) : "";
      entry["origin"] = origin.file.empty() ? "" : origin.name;
      entry["place"] = origin.file.empty() ? "" : origin.place();
      entry["owner"] = family.source != nullptr ? family.source->owner : "";
      entry["valuesId"] =
          family.look && *family.look < value_ids.size() ? value_ids[*family.look] : "";
    }
    return list;
  }

  Json backdrops() {
    constexpr std::size_t kMostLevels = 16;
    const Subject& subject = draft.subject_;
    std::map<std::string, Json> by_path;
    Json list = Json::array();
    for (const auto& [tick, path] : draft.scenes_) {
      const auto [known, is_new] = by_path.try_emplace(path);
      std::optional<Backdrop> drawn;
      if (subject.level) drawn = scene_backdrop(subject.level, files);
      if (subject.is_game && is_new && by_path.size() <= kMostLevels)
        drawn = game_backdrop(path, files);
      if (drawn) {
        const auto [x, y, origin] = drawn->to_world;
        known->second["png"] = part(std::move(drawn->png));
        known->second["transform"] = numbers_json({x.x, x.y, y.x, y.y, origin.x, origin.y});
        levels = levels.value_or(drawn->box).with(drawn->box);
      }
      list.push_back({{"tick", tick}, {"level", known->second}});
    }
    return list;
  }

  /// What the page shows before any zoom. It needs `backdrops` first.
  [[nodiscard]] Area area() const {
    if (info.field) return *info.field;
    preview::Extent extent = draft.frames_.reel.extent();
    extent.add(draft.differences_.extent());
    extent.add_scenery(info);
    if (!levels) return extent.padded();
    extent.add(levels->min);
    extent.add(levels->max);
    // Whatever falls out of a level must not shrink it to nothing.
    const Box2d near = levels->grown(std::max(400.0, length(levels->max - levels->min) / 2));
    const Area all = extent.padded();
    return {near.clamp(all.min), near.clamp(all.min + all.size) - near.clamp(all.min)};
  }

  Json description() {
    Json run = Json::object();
    run["title"] = draft.title;
    run["from"] = draft.range_.from;
    run["to"] = draft.range_.to;
    run["openingTick"] = json_or_null(draft.opening_tick);
    run["tickRate"] = info.tick_rate;
    run["hasBullets"] = info.has_bullets;
    run["hasField"] = info.field.has_value();
    run["isYUp"] = info.y_up;
    run["pixelsPerUnit"] = info.pixels_per_unit;
    run["budget"] = json_or_null(info.max_bullets);
    run["backdrops"] = backdrops();
    run["area"] = area_json(area());
    run["walls"] = json_list(info.walls, [](const Wall& wall) {
      return numbers_json({wall.from.x, wall.from.y, wall.to.x, wall.to.y});
    });
    run["obstacles"] = json_list(info.obstacles, [](const Obstacle& obstacle) {
      return numbers_json({obstacle.center.x, obstacle.center.y, obstacle.radius});
    });
    run["verses"] = json_list(info.verses, [](const Verse& verse) {
      return Json{{"tick", verse.tick},
                  {"name", verse.name.empty() ? preview::verse_caption(verse.id) : verse.name}};
    });
    run["legend"] = json_list(draft.frames_.inks.legend(), [](const preview::LegendEntry& entry) {
      return Json{{"label", entry.label},
                  {"color", canvas::css_color(entry.color)},
                  {"swatch", kPageSwatches[static_cast<std::size_t>(entry.swatch)]}};
    });
    const std::vector<canvas::Color> colors = draft.frames_.inks.all();
    run["stateColors"] = json_list(std::span(colors).subspan(info.looks.size()), canvas::css_color);
    run["families"] = families();
    run["goldenEvery"] = draft.golden_every;
    run["differentTicks"] =
        json_list(draft.different_ticks_, [](std::int64_t tick) { return tick; });
    draft.differences_.end_tick();
    run["differences"] = part(draft.differences_.finish());
    run["reel"] = part(draft.frames_.reel.finish());
    run["counts"] = part(std::move(draft.counts_.bytes));
    run["path"] = part(std::move(draft.frames_.path.bytes));
    run["events"] = part(draft.events.finish());
    return run;
  }
};

std::string Draft::finish() {
  Packer packer{*this};
  Column whole;
  whole.add_bytes(json_line(packer.description()));
  for (const std::string& part : packer.parts) whole.add_bytes(part);
  return std::move(whole.bytes);
}

}  // namespace sortie::page
