// Adds the component type "orbit", plays a scene that uses it, and prints the trace.

#include <cstdio>
#include <exception>
#include <sortie/scene/simulation.hpp>

namespace scene = sortie::scene;
using sortie::Vec2;

/// Circles the target at full speed, and leans in or out to hold a distance.
class Orbit final : public scene::Behaviour {
 public:
  explicit Orbit(const scene::Fields& fields)
      : distance_(static_cast<float>(fields.number("distance"))) {}

  [[nodiscard]] Vec2 steer(const scene::Situation& now) const override {
    const Vec2 offset = now.target.position - now.self.position;
    const Vec2 inward = normalized(offset);
    const float lean = 4 * (length(offset) - distance_) / distance_;
    const Vec2 wish = normalized(Vec2{inward.y, -inward.x} + inward * lean);
    return wish * now.traits.max_speed - now.velocity;
  }

 private:
  float distance_;
};

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: orbit SCENE.json\n", stderr);
    return 2;
  }
  const scene::BehaviourType orbit{
      .name = "orbit",
      .fields = R"({"distance": {"type": "number", "exclusiveMinimum": 0, "default": 100}})",
      .has_target = true,
      .make = [](const scene::Fields& fields) { return std::make_unique<Orbit>(fields); }};
  scene::Simulation simulation(argv[1], {orbit});

  std::puts("tick,id,x,y");
  for (;; simulation.step()) {
    for (const scene::Agent& agent : simulation.agents()) {
      std::printf("%lld,%s,%.4f,%.4f\n", static_cast<long long>(simulation.tick()),
                  agent.id.c_str(), agent.position.x, agent.position.y);
    }
    if (simulation.tick() == simulation.last_tick()) break;
  }
  const std::vector<std::string> misses = simulation.misses();
  for (const std::string& miss : misses) std::fprintf(stderr, "%s\n", miss.c_str());
  return misses.empty() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
