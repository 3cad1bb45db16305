#include "runtime/stage/step.hpp"

namespace sortie::stage {
namespace {

scene::Pose pose_of(const Step& step, const Gunner& gunner) {
  return {narrow(gunner.position), narrow(gunner.velocity * step.model.tick_rate), gunner.angle};
}

std::uint32_t spawn_like(const Step& step, scene::World& scene, std::uint32_t agent,
                         const Gunner& gunner) {
  const auto block = &scene.model().block_of(agent) - scene.model().blocks.data();
  return scene.spawn(static_cast<std::uint32_t>(block), pose_of(step, gunner));
}

void drop_agent(const Step& step, std::uint32_t& agent) {
  if (step.state.squadrons && agent != kNone)
    step.state.squadrons->remove(std::exchange(agent, kNone));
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
    gunner.agent = spawn_like(step, scene, agent, gunner);
  }
}

void leave_squadrons(const Step& step, Gunner& gunner) {
  drop_agent(step, gunner.agent);
  drop_agent(step, gunner.event_agent);
}

void change_components(const Step& step, Gunner& gunner, std::uint32_t components) {
  if (gunner.steered)
    drop_agent(step, gunner.event_agent != kNone ? gunner.event_agent : gunner.agent);
  gunner.steered = components != kNone;
  if (!gunner.steered || !step.model.squadrons || !step.state.squadrons) return;
  gunner.event_agent = spawn_like(step, *step.state.squadrons,
                                  step.model.squadrons->agent_of_event[components], gunner);
}

void move_in_squadrons(const Step& step, const Gunner& gunner) {
  for (const std::uint32_t agent : {gunner.agent, gunner.event_agent}) {
    if (step.state.squadrons && agent != kNone)
      step.state.squadrons->move(agent, pose_of(step, gunner));
  }
}

void steer_squadrons(const Step& step) {
  std::vector<Gunner>& gunners = step.state.gunners;
  const auto is_steered = [](const Gunner& gunner) { return gunner.steered; };
  if (!step.state.squadrons || std::none_of(gunners.begin(), gunners.end(), is_steered)) return;

  scene::World& scene = *step.state.squadrons;
  for (const Gunner& gunner : gunners) {
    const bool is_hosted = !gunner.steered || gunner.event_agent != kNone;
    if (is_hosted && gunner.agent != kNone) scene.move(gunner.agent, pose_of(step, gunner));
  }
  if (scene.step({.max_work = step.max_work()}) != Status::ok) abandon_step(scene.failure());
  for (Gunner& gunner : gunners) {
    if (!gunner.steered) continue;
    const Vec2d position = widen(scene.pose(gunner.steering_agent()).position);
    gunner.velocity = position - gunner.position;
    gunner.position = gunner.local = position;
  }
}

}  // namespace sortie::stage
