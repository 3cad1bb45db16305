#include "runtime/bullets/step.hpp"

namespace sortie::stage {
namespace {

std::uint32_t agent_of(const Step& step, const Gunner& gunner) {
  return step.model.squadrons ? step.model.squadrons->agent_of_entry[gunner.entry] : kNone;
}

scene::Pose pose_of(const Step& step, const Gunner& gunner) {
  return {narrow(gunner.position), narrow(gunner.velocity * step.model.tick_rate), gunner.angle};
}

}  // namespace

void join_squadrons(const Step& step, const Gunner& gunner) {
  const std::uint32_t agent = agent_of(step, gunner);
  if (step.state.squadrons && agent != kNone) {
    step.state.squadrons->add(agent, pose_of(step, gunner));
  }
}

void leave_squadrons(const Step& step, const Gunner& gunner) {
  const std::uint32_t agent = agent_of(step, gunner);
  if (step.state.squadrons && agent != kNone) step.state.squadrons->remove(agent);
}

void steer_squadrons(const Step& step) {
  std::vector<Gunner>& gunners = step.state.gunners;
  const auto is_steered = [](const Gunner& gunner) { return gunner.steered; };
  if (!step.state.squadrons || std::none_of(gunners.begin(), gunners.end(), is_steered)) return;

  scene::World& scene = *step.state.squadrons;
  for (const Gunner& gunner : gunners) {
    const std::uint32_t agent = agent_of(step, gunner);
    if (!gunner.steered && scene.is_live(agent)) scene.move(agent, pose_of(step, gunner));
  }
  scene.step({.max_work = step.model.max_work});
  for (Gunner& gunner : gunners) {
    if (!gunner.steered) continue;
    const Vec2d position = widen(scene.pose(agent_of(step, gunner)).position);
    gunner.velocity = position - gunner.position;
    gunner.position = gunner.local = position;
  }
}

}  // namespace sortie::stage
