#include <algorithm>

#include "load/scene/hosted_agents.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/roster.hpp"

namespace sortie::stage {
namespace {

MotionPart read_part(const Node& written, Roster& roster, const Units& units) {
  MotionPart part{.type = written["type"].choice(kPartTypeNames, MotionPart::Type::linear),
                  .velocity = written["velocity"].point() / units.ticks};
  const Node& friction = stage_fields(written, "linearPart")["friction"];
  part.friction = friction.as_point().value_or(Vec2d{friction.number(), friction.number()});
  switch (part.type) {
    case MotionPart::Type::linear:
      part.acceleration = written["acceleration"].point() / units.ticks / units.ticks;
      break;
    case MotionPart::Type::circular:
      part.radius = written["radius"].number();
      part.angular_speed = units.rate(written["angularSpeed"]);
      part.phase = written["phase"].number();
      break;
    case MotionPart::Type::spring:
      part.point = written["anchor"].as_point();
      part.stiffness = units.acceleration(written["stiffness"]);
      part.damping = units.rate(written["damping"]);
      break;
    case MotionPart::Type::attracted: {
      const Node& target = written["target"];
      part.pull = units.acceleration(written["acceleration"]);
      part.point = target.as_point();
      if (!part.point)
        part.target = target ? roster.find(target, code::kUnknownEntry) : kPlayerEntry;
    }
  }
  return part;
}

}  // namespace

Motion read_motion(const Node& parts, Roster& roster, Loading& loading) {
  if (!parts.is_list()) return {};
  std::vector<MotionPart>& all = loading.model.motion_parts;
  const Motion motion{static_cast<std::uint32_t>(all.size()),
                      static_cast<std::uint32_t>(parts.children().size())};
  for (const Node& part : parts.children()) {
    loading.report_unnamed(part["type"], "motion");
    all.push_back(part["type"].is_number() ? MotionPart() : read_part(part, roster, loading.units));
  }
  return motion;
}

void read_squadrons(const Roster& roster, Loading& loading) {
  Model& model = loading.model;
  const auto is_steered = [](const Entry& entry) { return entry.steered; };
  if (std::none_of(model.entries.begin(), model.entries.end(), is_steered)) return;

  scene::HostedAgents hosted(loading.origin.files, loading.diagnostics, model.tick_rate,
                             model.seed);
  if (!roster.is_whole()) hosted.doubt_ids();
  const auto agent_of = [&](std::uint32_t index) {
    const Node& row = *roster.spawn_of(index)->node;
    if (loading.diagnostics.has_errors() || (!row["avoidance"] && !row["solid"])) return row;
    return row.with_member(
        loading.origin.files,
        Node::make_number(model.enemy_of(index).radius, row.span()).with_key("radius"));
  };
  Squadrons squadrons;
  for (std::uint32_t index = 0; index < model.entries.size(); ++index) {
    const Entry& entry = model.entries[index];
    squadrons.agent_of_entry.push_back(
        entry.steered ? hosted.add_agent(entry.id, agent_of(index))
                      : hosted.add_hosted(entry.id, loading.origin.files.span_at(entry.where)));
  }
  squadrons.agents = hosted.finish();
  for (std::uint32_t index = 0; index < model.entries.size(); ++index) {
    std::uint32_t& agent = squadrons.agent_of_entry[index];
    if (!model.entries[index].steered && !hosted.is_named(agent)) agent = kNone;
  }
  model.squadrons = std::move(squadrons);
}

}  // namespace sortie::stage
