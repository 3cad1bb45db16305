#include "runtime/stage/step.hpp"

namespace sortie::stage {
namespace {

scene::Pose pose_of(const Step& step, const Gunner& gunner) {
  return {narrow(gunner.position), narrow(gunner.velocity * step.model.tick_rate), gunner.angle};
}

}  // namespace

void join_squadrons(const Step& step, Gunner& gunner) {
  if (!step.model.squadrons || !step.state.squadrons) return;
  const std::uint32_t agent = step.model.squadrons->agent_of_entry[gunner.entry];
  if (agent == kNone) return;
  scene::World& scene = *step.state.squadrons;
  if (gunner.copy == 0) {
    scene.add(gunner.agent = agent, pose_of(step, gunner));
  } else if (gunner.steered) {
    const auto block = &scene.model().block_of(agent) - scene.model().blocks.data();
    gunner.agent = scene.spawn(static_cast<std::uint32_t>(block), pose_of(step, gunner));
  }
}

void leave_squadrons(const Step& step, Gunner& gunner) {
  if (step.state.squadrons && gunner.agent != kNone)
    step.state.squadrons->remove(std::exchange(gunner.agent, kNone));
}

void move_in_squadrons(const Step& step, const Gunner& gunner) {
  if (step.state.squadrons && gunner.agent != kNone)
    step.state.squadrons->move(gunner.agent, pose_of(step, gunner));
}

void steer_squadrons(const Step& step) {
  std::vector<Gunner>& gunners = step.state.gunners;
  const auto is_steered = [](const Gunner& gunner) { return gunner.steered; };
  if (!step.state.squadrons || std::none_of(gunners.begin(), gunners.end(), is_steered)) return;

  scene::World& scene = *step.state.squadrons;
  for (const Gunner& gunner : gunners) {
    if (!gunner.steered) move_in_squadrons(step, gunner);
  }
  if (scene.step({.max_work = step.max_work()}) != Status::ok) abandon_step(scene.failure());
  for (Gunner& gunner : gunners) {
    if (!gunner.steered) continue;
    const Vec2d position = widen(scene.pose(gunner.agent).position);
    gunner.velocity = position - gunner.position;
    gunner.position = gunner.local = position;
  }
}

}  // namespace sortie::stage
