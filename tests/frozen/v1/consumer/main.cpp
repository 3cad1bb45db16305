// A program written against the first release. It uses every name in the installed headers.

#include <cstdio>
#include <cstdlib>
#include <sortie/core/hash.hpp>
#include <sortie/core/random.hpp>
#include <sortie/core/vec2.hpp>
#include <sortie/scene/behaviour.hpp>
#include <sortie/scene/simulation.hpp>
#include <stdexcept>

#define CHECK(truth) ((truth) ? void() : (std::printf("line %d\n", __LINE__), std::exit(1)))

using namespace sortie;

struct Probe final : scene::Behaviour {
  Vec2 way;

  Vec2 steer(const scene::Situation& now) const override {
    const scene::Body& self = now.self;
    const scene::Traits& traits = now.traits;
    const scene::Neighbours& near = now.neighbours;
    scene::Memory& memory = now.memory;
    CHECK(traits.radius == 3 && traits.move_speed == 120 && traits.mass == 2);
    CHECK(traits.max_speed == 150 && traits.max_force == 50 && traits.friction == 1);
    CHECK(near.count == 1 && length(near.offset - (now.target.position - self.position)) < 0.01f);
    CHECK(near.course == now.target.heading && near.repulsion.y < 0 && now.velocity == Vec2{});
    CHECK(self.heading == way && now.dt == 1.0f / 60 && now.random.unit() <= 1);
    CHECK(memory.flag == (self.velocity.x > 0) && memory.number == memory.count);
    CHECK(memory.first == memory.second);
    memory = {self.position, self.position, memory.number + 1, memory.count + 1, true};
    return way;
  }
};

std::unique_ptr<scene::Behaviour> make_probe(const scene::Fields& fields) {
  CHECK(fields.number("size") == 7 && fields.boolean("on") && fields.text("word") == "east");
  CHECK(fields.points("stops") == (std::vector<Vec2>{{1, 2}, {3, 4}}));
  auto probe = std::make_unique<Probe>();
  probe->way = fields.point("way");
  return probe;
}

void check_numbers() {
  Vector2<float> v = Vec2{1, 2} * 4 / 2 + -Vec2{1, 1};
  v += {3, 2};
  v -= {1, 1};
  CHECK(v == (Vec2{3, 4}) && length(v) == 5 && dot(v, v) == 25 && cross(v, Vec2{1, 0}) == -4);
  CHECK(normalized(widen(v)) == (Vec2d{0.6, 0.8}) && narrow(Vec2d{3, 4}) == v);
  CHECK(turned(v, Vec2{0, 1}) == (Vec2{-4, 3}));
  CHECK(hash_step(0, 0) == 0xe220a8397b1dcdaf);
  CHECK(hash_text("a") == hash_step(0xaf63dc4c8601ec8c, 1));
  Random random(42);
  CHECK(random.next() == 492690617 && random.next() == 1919685028);
  CHECK(Random::stream(1, 2).signed_unit() == Random::stream(1, 2).unit() * 2 - 1);
}

int main(int, char** words) {
  check_numbers();
  const scene::BehaviourType probe{
      .name = "probe",
      .fields = R"({"size": {"default": 7}, "on": {}, "word": {}, "way": {}, "stops": {}})",
      .is_intent = true,
      .has_target = true,
      .has_neighbours = true,
      .make = make_probe};
  scene::Simulation first(words[1], {probe}, 2);
  scene::Simulation simulation = std::move(first);
  while (simulation.tick() < simulation.last_tick()) simulation.step();
  const scene::Agent agent = simulation.agents().at(1);
  CHECK(agent.id == "probe" && length(agent.position - Vec2{60, 0}) < 0.01f);
  CHECK(length(agent.velocity - Vec2{120, 0}) < 0.01f && agent.rotation == 0);
  CHECK(simulation.misses().size() == 1);
  try {
    const scene::Simulation without_the_type(words[1]);
  } catch (const std::runtime_error&) {
    return 0;
  }
  return 1;
}
