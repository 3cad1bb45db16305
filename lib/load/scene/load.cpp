#include "load/scene/load.hpp"

#include <fmt/core.h>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/scene_parts.hpp"
#include "load/scene/timeline.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::scene {
namespace {

constexpr std::int64_t kMaxAgentsInARun = 10 * limits::kLiveThings;

/// The schema refuses a mass of zero too, but cannot say whose it is. This reports each by its
/// agent's id, and gives the scene without them, so that the schema does not report them again.
Node with_masses_checked(const Node& root, Files& files, Diagnostics& diagnostics) {
  const auto is_massless = [](const Node& agent) { return agent["mass"].number(1) <= 0; };
  const std::span<const Node> written = items_of(root["agents"]);
  if (std::none_of(written.begin(), written.end(), is_massless)) return root;
  std::vector<Node> agents(written.begin(), written.end());
  for (Node& agent : agents) {
    if (!is_massless(agent)) continue;
    const Node mass = agent["mass"];
    diagnostics.report(code::kOutOfRange, mass.span(),
                       fmt::format("the mass of agent {} must be above 0, not {}",
                                   in_quotes(agent["id"].text()), describe(mass)));
    agent = agent.with_member(files, Node::make_number(1, mass.span()).with_key("mass"));
  }
  return root.with_member(files, root["agents"].with_children(files, agents));
}

void declare_block(Loader& loader, const Node& agent) {
  const Node& id = agent["id"];
  const Node& count = agent["count"];
  if (!id || !loader.is_sound(id) || loader.hides(agent, "count") ||
      loader.hides(agent, "groups")) {
    loader.may_lack_ids = true;
  }
  const std::int64_t size = loader.is_sound(count) ? count.integer(1) : 1;
  if (loader.model->agents() + size > kMaxAgentsInARun) {
    fail(code::kLimit, agent.span(),
         fmt::format("the scene passes the limit of {} agents in a run, {} of them at once",
                     with_commas(kMaxAgentsInARun), with_commas(limits::kLiveThings)));
  }
  Block& block =
      loader.declare(id.text(), (id ? id : agent).span(), agent, static_cast<std::uint32_t>(size));
  block.is_counted = bool(count);
  block.is_placed = bool(agent["position"]);
  block.pose = {narrow(agent["position"].point()), narrow(agent["velocity"].point()),
                agent["rotation"].number()};
  if (const Node& scatter = agent["scatter"]) {
    block.scatter = {scatter["radius"].number(), scatter["size"].as_point(),
                     scatter["speed"].number()};
    if (scatter["radius"] && scatter["size"] && loader.is_sound(scatter)) {
      loader.report(code::kKeyCombination, scatter["size"].key_span(),
                    "a scatter cannot have both `radius` and `size`");
    }
  }
}

void enrol_blocks(Loader& loader, std::uint32_t first_recorded) {
  const Model& model = *loader.model;
  const auto clash = [&](const Block& one, const Block& other, const std::string& id) {
    const bool is_later = one.place.begin > other.place.begin;
    const Span first = loader.span_at((is_later ? other : one).place);
    const bool is_recorded = std::max(&one, &other) >= model.blocks.data() + first_recorded;
    loader.report(code::kDuplicateId, loader.span_at((is_later ? one : other).place),
                  "two agents have the id " + in_quotes(id),
                  is_recorded ? "one is in the recording"
                              : fmt::format("the first is on line {}",
                                            first.source->position(first.begin).line));
    loader.may_lack_ids = true;
  };
  std::vector<std::uint32_t> enrolled;
  for (std::uint32_t index = 0; index < model.blocks.size(); ++index) {
    const Block& block = model.blocks[index];
    if (index < first_recorded &&
        (block.id.empty() || loader.diagnostics.has_error_in(loader.span_at(block.place)))) {
      continue;
    }
    if (const auto earlier = loader.roster.enrol(index)) {
      clash(block, model.blocks[*earlier], model.id_of(block.agents.first));
    } else {
      enrolled.push_back(index);
    }
  }
  // If the ids of two counts meet at all, they meet at the first id of one of them.
  for (const std::uint32_t index : enrolled) {
    const std::string id = model.id_of(model.blocks[index].agents.first);
    const AgentId other = loader.roster.find(id, index);
    if (other != kNone) clash(model.blocks[index], model.block_of(other), id);
  }
}

/// Declares the agents that events spawn, and gives the events in order of tick.
std::vector<Node> declare_events(Loader& loader, const Node& list) {
  std::vector<Node> events(items_of(list).begin(), items_of(list).end());
  std::stable_sort(events.begin(), events.end(), [](const Node& a, const Node& b) {
    return a["tick"].integer() < b["tick"].integer();
  });
  for (const Node& event : events) {
    if (event["spawn"].is_object()) {
      declare_block(loader, event["spawn"]);
    } else if (!event["set"] && !event["remove"]) {
      loader.may_lack_ids = true;
    }
    loader.declare_groups(event["set"]["groups"]);
    if (event["set"] && loader.hides(event["set"], "groups")) loader.may_lack_ids = true;
  }
  return events;
}

}  // namespace

std::shared_ptr<const Model> load_scene(const Node& root, Files& files, Diagnostics& diagnostics,
                                        const LoadOptions& options) {
  Registry registry = Registry::with(files, options.added_types);
  registry.schema.check(with_masses_checked(root, files, diagnostics), diagnostics);
  const Node document = registry.document;
  const ObjectFields scene(root, document);
  const bool has_rate = !diagnostics.has_error_in(scene["tick_rate"].span());
  Loader loader(
      files, diagnostics, std::move(registry),
      options.tick_rate.value_or(
          (has_rate ? scene["tick_rate"] : scene.schema_of("tick_rate")["default"]).number()),
      options.seed.value_or(root["seed"].integer()));
  Model& model = *loader.model;
  model.place = place_of(root.span());
  model.title = file_name_of(root.span().source->name());
  const auto recording =
      options.recording ? options.recording : read_recording(loader, root["recording"]);
  const Node& given = root["recording"];
  model.awaits_recording = !recording && (given ? given.is_object() && !given["file"]
                                                : root["expect"] && !root["agents"]);
  const bool hides_recording =
      !recording && (given || model.awaits_recording || loader.hides(root, "recording"));
  const std::int64_t own_ticks =
      options.recording ? recording->last_tick
                        : root["ticks"].integer(recording ? recording->last_tick : default_ticks());
  model.ticks = options.ticks.value_or(own_ticks);

  std::optional<std::int64_t> last_tick;
  if (!loader.hides(root, "ticks") && !hides_recording) last_tick = own_ticks;
  loader.may_lack_ids =
      hides_recording ||
      (!root["agents"].is_list() && (!recording || loader.hides(root, "agents"))) ||
      (!root["events"].is_list() && loader.hides(root, "events"));
  loader.has_bad_tick_rate = loader.hides(root, "tick_rate");

  const std::optional<LevelWalls> ground = read_scenery(loader, root);
  for (const Node& agent : items_of(root["agents"])) declare_block(loader, agent);
  model.starting_blocks = model.blocks.size();
  const std::vector<Node> events = declare_events(loader, root["events"]);
  const auto first_recorded = static_cast<std::uint32_t>(model.blocks.size());
  if (recording) declare_recorded(loader, recording, (given ? given : root).span());
  enrol_blocks(loader, first_recorded);
  loader.read_first_defs();
  equip_recorded(loader, given, first_recorded);
  read_events(loader, events, last_tick);
  read_expectations(loader, root["expect"], last_tick);
  check_defs(loader);
  if (ground && !diagnostics.has_errors()) check_starts(loader, *ground);
  if (model.has_navigation && !diagnostics.has_errors()) check_navigation(loader, ground);
  return loader.model;
}

std::shared_ptr<const Model> load_recording(Files& files, Diagnostics& diagnostics,
                                            const LoadOptions& options) {
  constexpr double kUsualTickRate = 60;
  Loader loader(files, diagnostics, Registry::with(files, {}),
                options.tick_rate.value_or(kUsualTickRate), 0);
  const Span where = files.hold(options.recording->name(), {}).span(0, 0);
  loader.model->place = place_of(where);
  loader.model->title = file_name_of(options.recording->name());
  loader.model->ticks = options.ticks.value_or(options.recording->last_tick);
  declare_recorded(loader, options.recording, where);
  loader.read_first_defs();
  equip_recorded(loader, {}, 0);
  return loader.model;
}

}  // namespace sortie::scene
