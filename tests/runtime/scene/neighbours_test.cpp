#include <hwy/highway.h>
#include <rapidcheck.h>

#include <catch2/catch.hpp>
#include <numeric>

#include "runtime/scene/component.hpp"
#include "runtime/scene/neighbours/nearest.hpp"
#include "runtime/scene/neighbours/search.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::scene {
namespace {

/// A crowd with what breaks grids: twins, near twins, far strays, and agents on cell edges.
State awkward_crowd(Random& random, std::size_t count, float spread) {
  State state;
  for (std::size_t i = 0; i < count; ++i) {
    Vec2 at = Vec2{random.signed_unit(), random.signed_unit()} * spread;
    const std::uint32_t quirk = i == 0 ? 9 : random.next() % 40;
    if (quirk == 0) at = state.body[i - 1].position;
    if (quirk == 1) at = state.body[i - 1].position + Vec2{0.01F, 0};
    if (quirk == 2) at = at * 1e5F;
    if (quirk == 3) at = {std::round(at.x / 10) * 10, std::round(at.y / 10) * 10};
    const Vec2 velocity{random.signed_unit(), random.signed_unit()};
    state.body.push_back({at, quirk == 4 ? Vec2{} : velocity});
    state.key.push_back(hash_step(0, i));
  }
  return state;
}

NeighbourQuery query_of(const State& state, float radius, bool is_mixed, Random& random) {
  NeighbourQuery query{
      .fixed_point = FixedPoint::for_radius(radius), .radius = radius, .has_one_radius = !is_mixed};
  for (Row row = 0; row < state.body.size(); ++row) {
    const bool is_member = !is_mixed || random.next() % 3 != 0;
    if (is_member) query.members.push_back(row);
    if (is_mixed && random.next() % 2 == 0) continue;
    query.askers.push_back(row);
    query.radii.push_back(is_mixed && row % 2 == 0 ? radius * 0.9F : radius);
    query.is_member.push_back(is_member ? 1 : 0);
  }
  query.askers_are_members = query.askers == query.members;
  return query;
}

std::vector<Neighbours> answers_to(const NeighbourQuery& query, const State& state,
                                   Workers* workers) {
  std::vector<Neighbours> answers(query.askers.size());
  NeighbourSearch search;
  search.prepare(query, state, workers);
  search.answer(query, state, answers, workers);
  return answers;
}

bool same_sums(const Neighbours& a, const Neighbours& b) {
  return a.count == b.count && a.offset == b.offset && a.course == b.course &&
         a.repulsion == b.repulsion;
}

TEST_CASE("the grid finds the neighbours that brute force does") {
  REQUIRE(rc::check([](std::uint64_t seed, bool is_mixed) {
    Random random(seed);
    const float radius = *rc::gen::element(0.5F, 10.0F, 16.0F, 48.0F, 5000.0F, kUnlimited);
    const State state =
        awkward_crowd(random, 1 + random.next() % 200, *rc::gen::element(3.0F, 60.0F, 900.0F));
    const NeighbourQuery query = query_of(state, radius, is_mixed, random);
    const std::vector<Neighbours> answers = answers_to(query, state, nullptr);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      int count = 0;
      bool has_twin = false;
      double farthest = 0;
      double pushes = 0;
      Vec2d offset, course, repulsion;
      for (const Row other : query.members) {
        const Body& body = state.body[other];
        const Vec2 apart = body.position - state.body[query.askers[i]].position;
        const float squared = dot(apart, apart);
        if (other == query.askers[i] || squared > query.radii[i] * query.radii[i]) continue;
        ++count;
        has_twin = has_twin || squared < 1e-7F;
        farthest = std::max(farthest, length(widen(apart)));
        offset += widen(apart);
        course += widen(body.velocity == Vec2{} ? body.heading : normalized(body.velocity));
        repulsion -= widen(apart) / double{squared};
        pushes += 1 / std::sqrt(squared);
      }
      RC_ASSERT(answers[i].count == count);
      RC_ASSERT(length(widen(answers[i].course) - course) <= count * 2e-6);
      if (farthest < 1e7) {
        RC_ASSERT(length(widen(answers[i].offset) - offset) <= count * (1e-4 + farthest * 1e-6));
      }
      if (!has_twin) {
        RC_ASSERT(length(widen(answers[i].repulsion) - repulsion) <= pushes * 2e-5 + count * 1e-8);
      }
    }
  }));
}

TEST_CASE("no instruction set, thread count or order changes a sum") {
  Workers workers(3);
  // The tight crowd has too many neighbours for 32 bits.
  for (const auto& [count, spread] : {std::pair{5000, 200.0F}, {700, 4.0F}}) {
    Random random(count);
    State state = awkward_crowd(random, count, spread);
    const NeighbourQuery query = query_of(state, 10, false, random);
    const std::vector<Neighbours> expected = answers_to(query, state, nullptr);
    std::reverse(state.body.begin(), state.body.end());
    std::reverse(state.key.begin(), state.key.end());
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      const std::vector<Neighbours> answers = answers_to(query, state, &workers);
      CHECK(std::equal(answers.rbegin(), answers.rend(), expected.begin(), same_sums));
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_CASE("pair tests grow with the crowd and not with its square, however far a stray is") {
  Random random(1);
  const State state = awkward_crowd(random, 20000, 400);
  CHECK(NeighbourSearch().prepare(query_of(state, 10, false, random), state, nullptr) <
        20000 * 100);
}

TEST_CASE("the nearest pair of each kind is the one that brute force finds") {
  REQUIRE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const State state = awkward_crowd(random, 2 + random.next() % 120, 500);
    std::vector<Row> rows(state.body.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::vector<double> found(rows.size(), kUnlimited);
    NearestFinder().lower(
        state, rows, found, [](Row row) { return row; }, nullptr);
    for (const Row row : rows) {
      double min = kUnlimited;
      for (const Row other : rows) {
        const Vec2d apart = widen(state.body[other].position) - widen(state.body[row].position);
        if (other != row) min = std::min(min, length(apart));
      }
      RC_ASSERT(found[row] == min);
    }
  }));
}

}  // namespace
}  // namespace sortie::scene
