// Agents that avoid each other, or slide along each other.
#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

#include "runtime/math/trig.hpp"
#include "runtime/scene/crowd/orca.hpp"
#include "runtime/scene/motion.hpp"
#include "runtime/scene/step.hpp"
#include "runtime/support/workers.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::scene {
namespace {

struct CrowdStorage {
  std::vector<Nearby> nearby;
  Encounters encounters;
  std::vector<HalfPlane> planes, spare;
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
constexpr double kSidestepSeconds = 0.6;    ///< Time between draws of that side.
constexpr float kShortSight = 0.95F;        ///< The share of the time horizon lost when held up.
constexpr float kHorizonAlongside = 0.1F;   ///< Scales the horizon for agents going the same way.
constexpr float kElbowRoom = 0.05F;         ///< How far agents press in, as a share of both radii.
constexpr float kFirmShareOfRadii = 0.96F;  ///< The nearest that two ever come.

/// From 0 to 1: how far a velocity falls short of a wish.
float hold_up(Vec2 wish, Vec2 velocity, float per_squared_speed) {
  return std::min(std::max(0.0F, dot(wish - velocity, wish) * per_squared_speed), 1.0F);
}

/// What stands between an agent and its wish.
struct Hindrance {
  bool by_anyone = false;
  bool by_oncoming = false;  ///< Some agent is ahead, and going another way.
};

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
        def_(model_.defs[state_.def[self_.row]]) {}

  void run() {
    Vec2 velocity = crowd_.wish(self_.row);
    const Traits& traits = def_.traits;
    const bool is_forced = def_.forces != 0 && def_.intents == 0;
    const float max_speed =
        std::max(length(velocity), is_forced ? traits.max_speed : traits.move_speed);
    touch_ = self_.radius + crowd_.widest() + 2 * std::max(max_speed, crowd_.fastest()) * model_.dt;
    if (const std::optional<Avoidance>& avoidance = def_.avoidance) {
      nearby_ = crowd_.find_near(member_, touch_, touch_ + 2 * max_speed * avoidance->time_horizon,
                                 avoidance->max_neighbours, storage_.nearby);
      velocity = avoiding(settles() ? Vec2{} : velocity, max_speed, *avoidance);
    } else {
      nearby_ = crowd_.find_near(member_, touch_, touch_, 0, storage_.nearby);
    }
    storage_.bodies.clear();
    if (self_.is_solid) list_bodies();
    state_.body[self_.row].velocity = velocity;
    slide_row(model_, state_, self_.row, def_, storage_.bodies);
    confine(model_, state_, self_.row);
  }

 private:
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
    const Component* const leading = def_.goal_among(state_.active[self_.row]);
    std::uint8_t& has_arrived = state_.has_arrived[self_.row];
    has_arrived = 0;
    if (leading == nullptr) return false;
    const Vec2 way = crowd_.party(self_.party).goal - at_;
    const auto beyond = static_cast<float>(length(way) - leading->goal->within);
    const auto others =
        static_cast<float>(crowd_.party(self_.party).arrivals - (self_.has_arrived ? 1 : 0));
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
      if (gap * rate < max_speed)
        storage_.planes.push_back({normalized(away), -std::max(gap, 0.0F) * rate});
    };
    if (def_.slides) {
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
  Hindrance add_reciprocal_planes(Vec2 wish, float held, float per_squared_speed,
                                  const Avoidance& avoidance) {
    const float horizon = avoidance.time_horizon * (1 - kShortSight * held);
    // For others, and for those that go its way.
    const std::array rates{1 / std::max(horizon, model_.dt),
                           1 / std::max(horizon * kHorizonAlongside, model_.dt)};
    const std::size_t count = std::min<std::size_t>(nearby_.size(), avoidance.max_neighbours);
    storage_.planes.resize(storage_.planes.size() + count);
    const std::span planes = std::span(storage_.planes).last(count);
    Encounters& batch = storage_.encounters;
    Hindrance hindrance;
    for (std::size_t first = 0; first < count; first += Encounters::kMaxCount) {
      const std::span made = planes.subspan(first, std::min(count - first, Encounters::kMaxCount));
      std::array<bool, Encounters::kMaxCount> is_oncoming{};
      for (std::size_t i = 0; i < made.size(); ++i) {
        const CrowdMember& other = crowd_.members()[nearby_[first + i].member];
        const Vec2 offset = offset_to(nearby_[first + i]);
        const bool is_alongside = dot(other.wish, wish) > 0;
        const bool is_ahead = dot(offset, wish) > 0;
        const float room =
            1 + kElbowRoom * std::max(held, hold_up(other.wish, other.velocity, per_squared_speed));
        batch.offset_x[i] = offset.x;
        batch.offset_y[i] = offset.y;
        batch.closing_x[i] = self_.velocity.x - other.velocity.x;
        batch.closing_y[i] = self_.velocity.y - other.velocity.y;
        batch.radii[i] = (self_.radius + other.radius) * room;
        batch.share[i] = other.gives_way ? 0.5F : 1;
        batch.horizon_rate[i] = rates[static_cast<std::size_t>(is_alongside)];
        is_oncoming[i] = is_ahead && !is_alongside;
      }
      batch.to_planes(self_.velocity, static_cast<float>(model_.tick_rate), made);
      for (std::size_t i = 0; i < made.size(); ++i) {
        const bool is_in_the_way = made[i].miss(wish) > 0;
        hindrance.by_anyone |= is_in_the_way;
        hindrance.by_oncoming |= is_oncoming[i] && is_in_the_way;
      }
    }
    return hindrance;
  }

  Vec2 avoiding(Vec2 wish, float max_speed, const Avoidance& avoidance) {
    if (max_speed == 0) return {};
    std::vector<HalfPlane>& planes = storage_.planes;
    planes.clear();
    add_firm_planes(max_speed);
    const std::size_t firm = planes.size();

    const float per_squared_speed = 1 / (max_speed * max_speed);
    const float held = hold_up(wish, self_.velocity, per_squared_speed);
    const Hindrance hindrance = add_reciprocal_planes(wish, held, per_squared_speed, avoidance);
    if (hindrance.by_anyone) {
      float turn = kSidestep * held * sidestep();
      if (hindrance.by_oncoming)
        turn += (0.75F + own_share() / 2) * (kTurnOnMeeting + kTurnWhenBlocked * held);
      if (state_.wayfinding[self_.row].route == Wayfinding::kNoRoute) turn += kTurnInTheOpen * held;
      wish = turned(wish, normalized(Vec2{1, turn}));
    }
    return best_velocity(planes, firm, wish, max_speed, storage_.spare);
  }

  /// As in Godot, each slides along the others as they stood at the start of the tick, so two may
  /// overlap by a step and back out in the next.
  void list_bodies() {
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
  const AgentDef& def_;
  float touch_ = 0;  ///< The farthest that the agent can touch another in one tick.
  std::span<const Nearby> nearby_;
};

}  // namespace

void move_crowd(const Step& step) {
  Crowd& crowd = step.scratch.crowd;
  if (!step.model.has_crowd || !crowd.gather(step.model, step.state)) return;
  constexpr std::size_t kMembersInPiece = 256;
  std::atomic<std::int64_t> tests = 0;
  in_pieces(step.options.workers, crowd.members().size(), kMembersInPiece,
            [&](std::size_t begin, std::size_t end) {
              auto& storage = per_thread<CrowdStorage>();
              collider_tests = 0;
              for (auto member = static_cast<std::uint32_t>(begin); member < end; ++member) {
                if (crowd.members()[member].is_waiting) CrowdMove(step, member, storage).run();
              }
              if (!step.can_afford(step.state.pair_tests, tests += collider_tests, false))
                step.abandon_for_work("tests of agents in a crowd", 0);
            });
  step.state.pair_tests += tests;
}

}  // namespace sortie::scene
