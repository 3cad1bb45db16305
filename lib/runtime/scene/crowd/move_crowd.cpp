// Agents that avoid each other, or slide along each other.
#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>

#include "runtime/math/trig.hpp"
#include "runtime/scene/crowd/jams.hpp"
#include "runtime/scene/crowd/orca.hpp"
#include "runtime/scene/motion.hpp"
#include "runtime/scene/step.hpp"
#include "runtime/support/workers.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::scene {
namespace {

struct CrowdStorage {
  NearbySearch nearby;
  std::vector<Nearby> heedless;
  Encounters encounters;
  std::vector<HalfPlane> planes;  ///< This only grows; a move counts those that are its own.
  std::vector<HalfPlane> spare;
  std::vector<Collider> bodies;
};

// ORCA alone locks up in a dense or a symmetric crowd. These keep it flowing, and most grow with
// how much an agent is held up, from 0 to 1. A turn is the tangent of an angle, to the right.
constexpr float kTurnOnMeeting = 0.2F;    ///< Turn for an oncoming agent in the way.
constexpr float kTurnWhenBlocked = 0.5F;  ///< Extra turn for that agent when held up.
/// Turn for any agent in the way, when the goal is in view: a jam becomes a roundabout.
constexpr float kTurnInTheOpen = 0.3F;
/// The greatest turn to a random side, which breaks up arches at a door.
constexpr float kSidestep = 1;
constexpr double kSidestepSeconds = 0.6;   ///< Time between draws of that side.
constexpr float kShortSight = 0.95F;       ///< The share of the time horizon lost when held up.
constexpr float kHorizonAlongside = 0.1F;  ///< Scales the horizon for agents going the same way.
/// An agent that turns back on so many of 32 ticks has begun to shake.
constexpr int kTurnsOfAShake = 7;
constexpr int kTurnsInAThrong = 14;  ///< The same in a throng, where a pause holds up many.
constexpr std::size_t kThrong = 8;   ///< So many agents within `kThrongRadii` make a throng.
constexpr float kThrongRadii = 5;
constexpr double kCalmSeconds = 1;     ///< See `Headway::calm_until`.
constexpr double kPauseSeconds = 0.2;  ///< The start of that time.

/// One waiting agent's move. It reads others only from the crowd's picture.
class CrowdMove {
 public:
  CrowdMove(const Step& step, std::uint32_t member, CrowdStorage& storage)
      : model_(step.model),
        state_(step.state),
        crowd_(step.scratch.crowd),
        storage_(storage),
        member_(member),
        self_(crowd_.members()[member]),
        at_(crowd_.position(member)),
        profile_(crowd_.profile(self_.row)) {}

  void run() {
    const float max_speed = self_.max_speed;
    touch_ = self_.radius + crowd_.widest() + 2 * std::max(max_speed, crowd_.fastest()) * model_.dt;
    Vec2 wish = crowd_.wish(self_.row);
    if (!profile_.avoids) {
      nearby_ = crowd_.find_near(member_, touch_, touch_, 0, storage_.nearby);
      return move_at(wish);
    }
    const Avoidance& avoidance = profile_.avoidance;
    nearby_ = crowd_.find_near(member_, touch_, touch_ + 2 * max_speed * avoidance.time_horizon,
                               avoidance.max_neighbours, storage_.nearby);
    Vec2 aim = crowd_.aim(self_.row);
    if (settles()) wish = aim = {};
    if (self_.manoeuvre != kNone) wish = aim = self_.wish;
    const Vec2 velocity = avoiding(pauses() ? Vec2{} : wish, max_speed);
    move_at(velocity);
    note_headway(aim, (!nearby_.empty() || self_.manoeuvre != kNone) && velocity != wish);
  }

 private:
  void move_at(Vec2 velocity) {
    Body& body = state_.body[self_.row];
    body.velocity = velocity;
    list_bodies();
    if (profile_.slides || !storage_.bodies.empty()) {
      slide_row(model_, state_, self_.row, model_.defs[profile_.def], storage_.bodies);
    } else {
      body.position += velocity * model_.dt;
    }
    confine(model_, state_, self_.row);
  }

  [[nodiscard]] bool is_in_throng() const {
    const float reach = self_.radius * kThrongRadii;
    return nearby_.size() >= kThrong && nearby_[kThrong - 1].squared_distance < reach * reach;
  }

  [[nodiscard]] bool pauses() const {
    return static_cast<double>(state_.headway[self_.row].calm_until - state_.tick) >
           (kCalmSeconds - kPauseSeconds) * model_.tick_rate;
  }

  /// `is_hindered`: the agent has not moved as it wished to. Only that can hold it up.
  void note_headway(Vec2 aim, bool is_hindered) {
    Headway& headway = state_.headway[self_.row];
    const Vec2 velocity = state_.body[self_.row].velocity;
    const bool stands = self_.manoeuvre == kNone ? self_.is_content : self_.stands;
    const float squared = dot(aim, aim);
    const float pace = stands || squared == 0 ? 1 : dot(velocity, aim) / squared;
    const float growth = (2 - 8 * pace) * model_.dt;
    if (is_hindered || growth < 0)
      headway.delay = std::clamp(headway.delay + growth, 0.0F, Headway::kMaxDelay);

    const bool turns_back = dot(headway.course, velocity) < 0;
    if (velocity != Vec2{}) headway.course = velocity;
    headway.turns = headway.turns << 1 | (turns_back ? 1 : 0);
    headway.was_hindered = is_hindered || (headway.was_hindered && headway.turns != 0);
    if (turns_back && headway.was_hindered &&
        (state_.tick < headway.calm_until ||
         std::popcount(headway.turns) >= (is_in_throng() ? kTurnsInAThrong : kTurnsOfAShake))) {
      headway.calm_until = static_cast<std::int32_t>(std::min(
          static_cast<double>(state_.tick) + 1 + kCalmSeconds * model_.tick_rate, 0x1p31 - 1));
    }
  }

  /// Where the next plane goes, with room for `count` from there.
  HalfPlane* room_for_planes(std::size_t count) {
    if (storage_.planes.size() < planes_ + count) storage_.planes.resize(planes_ + count);
    return &storage_.planes[planes_];
  }

  [[nodiscard]] Vec2 offset_to(Nearby other) const {
    return other.squared_distance > 1e-20F ? crowd_.position(other.member) - at_ : parting(other);
  }

  /// Two on one spot part along a line that follows from their ids.
  [[nodiscard]] Vec2 parting(Nearby other) const {
    const std::uint64_t ours = state_.key[self_.row];
    const std::uint64_t theirs = state_.key[crowd_.members()[other.member].row];
    return narrow(unit_at_degrees(static_cast<double>((ours ^ theirs) % 360)) *
                  (self_.radius * (ours < theirs ? 1e-3 : -1e-3)));
  }

  /// Many cannot stand on one spot, so one that finds its goal taken is content with the edge of
  /// the crowd round it.
  bool settles() {
    std::uint8_t& has_arrived = state_.has_arrived[self_.row];
    has_arrived = 0;
    if (self_.party == kNone) return false;
    const Vec2 way = profile_.goal - at_;
    const auto beyond = static_cast<float>(length(way) - profile_.within);
    const auto others =
        static_cast<float>(crowd_.arrivals(self_.party) - (self_.has_arrived ? 1 : 0));
    const float give = self_.has_arrived ? 1.15F : 1;  // So that a nudge does not set it off again.
    if (beyond > self_.radius * (1.3F + 1.35F * std::sqrt(others)) * give) return false;
    const bool is_blocked = std::ranges::any_of(nearby_, [&](Nearby each) {
      const CrowdMember& other = crowd_.members()[each.member];
      const float near = (self_.radius + other.radius) * (self_.has_arrived ? 2 : 1.5F);
      return other.party == self_.party && each.squared_distance < near * near &&
             dot(offset_to(each), way) > 0;
    });
    has_arrived = is_blocked || beyond <= self_.radius ? 1 : 0;
    return is_blocked;
  }

  /// Whatever else happens, it closes no gap by more than its share in one tick. So there is never
  /// an overlap, even where a crowd is too dense for the planes of ORCA all to be kept.
  void add_firm_planes(float max_speed) {
    const float rate = 1 / model_.dt;
    const auto keep_off = [&](Vec2 away, float gap) {
      if (gap * rate >= max_speed) return;
      *room_for_planes(1) = {normalized(away), -std::max(gap, 0.0F) * rate};
      ++planes_;
    };
    if (profile_.slides) {
      const Vec2d at = widen(at_);
      model_.colliders->near(
          at, at, self_.radius + max_speed * model_.dt, [&](const Collider& collider) {
            if (collider.lets_through(at, self_.radius)) return;
            const Vec2d away = at - collider.nearest(at);
            keep_off(narrow(away),
                     static_cast<float>(length(away) - collider.radius - self_.radius));
          });
    }
    for (const Nearby each : nearby_) {
      const CrowdMember& other = crowd_.members()[each.member];
      if (each.squared_distance > touch_ * touch_) break;
      const float gap =
          std::sqrt(each.squared_distance) - (self_.radius + other.radius) * kFirmShareOfRadii;
      // The gap goes mostly to the one that is closing it, so that a file can keep close.
      const Vec2 toward = normalized(offset_to(each));
      const float min_share = (self_.radius + other.radius) * 0.6F;
      const float ours = std::max(0.0F, dot(self_.velocity, toward)) + min_share;
      const float theirs = std::max(0.0F, -dot(other.velocity, toward)) + min_share;
      keep_off(-toward, other.gives_way ? gap * ours / (ours + theirs) : gap);
    }
  }

  /// From -1 to 1. It follows from the id and the time, and uses up none of the agent's own draws.
  [[nodiscard]] float sidestep() const {
    const std::uint64_t key = state_.key[self_.row];
    const double spells =
        static_cast<double>(state_.tick) / (model_.tick_rate * kSidestepSeconds) + own_share();
    return static_cast<float>(hash_step(key, static_cast<std::uint64_t>(spells)) >> 40) * 0x1p-23F -
           1;
  }

  /// From 0 to 1, by its id.
  [[nodiscard]] float own_share() const {
    return static_cast<float>(state_.key[self_.row] % 1024) / 1024;
  }

  /// One plane of ORCA for each of its nearest neighbours.
  Hindrance add_reciprocal_planes(std::span<const Nearby> others, const Avoider& self) {
    const std::size_t count =
        std::min<std::size_t>(others.size(), profile_.avoidance.max_neighbours);
    Encounters& batch = storage_.encounters;
    const std::array shares{1.0F, self_.swerves ? 0.5F : 1};
    Hindrance hindrance;
    for (std::size_t first = 0; first < count; first += Encounters::kMaxCount) {
      const std::size_t size = std::min(count - first, Encounters::kMaxCount);
      for (std::size_t i = 0; i < size; ++i) {
        const CrowdMember& other = crowd_.members()[others[first + i].member];
        const Vec2 offset = offset_to(others[first + i]);
        batch.offset_x[i] = offset.x;
        batch.offset_y[i] = offset.y;
        batch.velocity_x[i] = other.velocity.x;
        batch.velocity_y[i] = other.velocity.y;
        batch.wish_x[i] = other.wish.x;
        batch.wish_y[i] = other.wish.y;
        batch.radius[i] = other.radius;
        batch.share[i] = shares[static_cast<std::size_t>(other.swerves)];
      }
      batch.to_planes(self, size, room_for_planes(Encounters::kMaxCount), hindrance);
      planes_ += size;
    }
    return hindrance;
  }

  /// One that does not swerve for the others must still get away from any that would run it over.
  std::span<const Nearby> find_heedless() {
    storage_.heedless.clear();
    std::ranges::copy_if(nearby_, std::back_inserter(storage_.heedless), [&](Nearby each) {
      const CrowdMember& other = crowd_.members()[each.member];
      return !other.gives_way && other.velocity != Vec2{};
    });
    return storage_.heedless;
  }

  Vec2 avoiding(Vec2 wish, float max_speed) {
    if (max_speed == 0) return {};
    add_firm_planes(max_speed);
    const std::size_t firm = planes_;

    const float per_squared_speed = 1 / (max_speed * max_speed);
    const float held = hold_up(wish, self_.velocity, per_squared_speed);
    const float horizon = profile_.avoidance.time_horizon * (1 - kShortSight * held);
    const Hindrance hindrance = add_reciprocal_planes(
        self_.swerves ? nearby_ : find_heedless(),
        {.velocity = self_.velocity,
         .wish = wish,
         .radius = self_.radius,
         .per_squared_speed = per_squared_speed,
         .held = held,
         .horizon_rate = 1 / std::max(horizon, model_.dt),
         .horizon_rate_alongside = 1 / std::max(horizon * kHorizonAlongside, model_.dt),
         .tick_rate = static_cast<float>(model_.tick_rate)});
    if (hindrance.by_anyone && self_.swerves) {
      float turn = kSidestep * held * sidestep();
      if (hindrance.by_oncoming)
        turn += (0.75F + own_share() / 2) * (kTurnOnMeeting + kTurnWhenBlocked * held);
      if (state_.wayfinding[self_.row].route == Wayfinding::kNoRoute) turn += kTurnInTheOpen * held;
      wish = turned(wish, normalized(Vec2{1, turn}));
    }
    return best_velocity(std::span(storage_.planes).first(planes_), firm, wish, max_speed,
                         storage_.spare);
  }

  /// As in Godot, each slides along the others as they stood at the start of the tick, so two may
  /// overlap by a step and back out in the next.
  void list_bodies() {
    storage_.bodies.clear();
    if (!self_.is_solid) return;
    for (const Nearby each : nearby_) {
      const CrowdMember& other = crowd_.members()[each.member];
      const Vec2d center = widen(at_) + widen(offset_to(each));
      if (other.is_solid) storage_.bodies.push_back({center, center, other.radius});
    }
  }

  const Model& model_;
  State& state_;
  Crowd& crowd_;
  CrowdStorage& storage_;
  std::uint32_t member_;
  const CrowdMember& self_;
  Vec2 at_;
  const CrowdProfile& profile_;
  float touch_ = 0;  ///< The farthest that the agent can touch another in one tick.
  std::span<const Nearby> nearby_;
  std::size_t planes_ = 0;
};

/// Members are in the order of their places, so their rows are scattered through memory.
/// Unless this is inlined, g++ drops it as having no effect.
[[gnu::always_inline]] inline void prefetch_row(const Step& step, Row row) {
  const State& state = step.state;
  const Crowd& crowd = step.scratch.crowd;
  hwy::Prefetch(&crowd.profile(row).radius);
  hwy::Prefetch(&crowd.profile(row).last_reach);
  hwy::Prefetch(&crowd.wish(row));
  hwy::Prefetch(&crowd.aim(row));
  hwy::Prefetch(&state.body[row]);
  hwy::Prefetch(&state.key[row]);
  hwy::Prefetch(&state.headway[row]);
  hwy::Prefetch(&state.wayfinding[row].route);
}

}  // namespace

void move_crowd(const Step& step) {
  Crowd& crowd = step.scratch.crowd;
  if (!step.model.has_crowd || !crowd.gather(step.model, step.state)) return;
  clear_jams(step);
  constexpr std::size_t kMembersInPiece = 256;
  std::atomic<std::int64_t> tests = 0;
  in_pieces(step.options.workers, crowd.members().size(), kMembersInPiece,
            [&](std::size_t begin, std::size_t end) {
              auto& storage = per_thread<CrowdStorage>();
              collider_tests = 0;
              for (auto member = static_cast<std::uint32_t>(begin); member < end; ++member) {
                if (member + 2 < crowd.members().size())
                  prefetch_row(step, crowd.members()[member + 2].row);
                if (crowd.members()[member].is_waiting) CrowdMove(step, member, storage).run();
              }
              if (!step.can_afford(step.state.pair_tests, tests += collider_tests, false))
                step.abandon_for_work("tests of agents in a crowd", 0);
            });
  step.state.pair_tests += tests;
}

}  // namespace sortie::scene
