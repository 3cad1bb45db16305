#include "analysis/dodge/aimed_proof.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "analysis/dodge/aimed_shots.hpp"
#include "analysis/dodge/moments.hpp"
#include "analysis/dodge/reach.hpp"

// Why this is sound. Every player is in some sector of bearings when a shot is aimed. For a player
// in a sector that is `spread` radians to either side of its middle, a bullet at distance d from
// the gun is within d * spread of where it would be if aimed along the middle. So a bullet that is
// aimed along the middle, and shrunk by that much, lies inside the real one. Leaving bullets out
// only ever leaves more room.

namespace sortie::dodge {
namespace {

struct PassPlan {
  int fineness;
  int splits;  ///< How many aimed shots one case may rest on.
};

constexpr std::array<PassPlan, 4> kAimedPasses{{{0, 1}, {0, 2}, {1, 1}, {2, 1}}};
/// A proof can only end at or soon after where the searches fail.
constexpr std::int64_t kTicksPastBestTry = 120;

/// The trap of two cases together.
void join(Trap& all, const Trap& part) {
  if (part.tick > all.tick) all = {part.tick};
  if (part.tick == all.tick)
    all.refuge.insert(all.refuge.end(), part.refuge.begin(), part.refuge.end());
}

}  // namespace

/// A bullet of a shot whose bearing is known to within `spread` radians.
struct AssumedBullet {
  StraightBullet flight;
  Vec2d origin;
  double radius = 0;
  double spread = 0;

  [[nodiscard]] double uncertainty() const { return length(flight.offset) * spread; }

  SweptShape step() {
    const double uncertainty_before = uncertainty();
    flight.velocity += flight.acceleration;
    flight.offset += flight.velocity;
    return {.to = origin + flight.offset,
            .move = flight.velocity,
            .radius = radius - std::max(uncertainty_before, uncertainty()),
            .certain = true};
  }
};

/// The same for a bullet with a flight: the one that was played, turned to the assumed bearing.
struct AssumedFlight {
  FlownBullet bullet;
  Vec2d origin;
  bool is_attached = false;
  Vec2d turn;
  double spread = 0;
  double range = 0;  ///< From the origin to the farthest corner of the field.

  /// Its step in `moment`. Nothing once it has gone, or may have left `kept`.
  [[nodiscard]] std::optional<SweptShape> sweep_in(const Moment& moment, const Box2d& kept) const {
    const auto played = std::ranges::lower_bound(moment.flown, bullet.id, {}, &SweptShape::id);
    if (played == moment.flown.end() || played->id != bullet.id) return std::nullopt;
    SweptShape sweep = *played;
    const Vec2d offset = is_attached ? bullet.offset : sweep.to - origin;
    sweep.to += turned(offset, turn) - offset;
    if (!is_attached) sweep.move = turned(sweep.move, turn);
    const double distance = length(offset) + (is_attached ? 0 : length(sweep.move));
    if (!kept.grown(-distance * spread).contains(sweep.to)) return std::nullopt;
    // The part of a beam that is past the field would only add doubt.
    const double beam = std::min(length(sweep.beam), range + distance);
    sweep.beam = turned(normalized(sweep.beam), turn) * beam;
    sweep.radius -= (distance + beam) * spread;
    sweep.certain = true;
    return sweep;
  }
};

/// The players who were in one sector at each of some aimed shots, at one tick.
struct Case {
  Reach reach;
  std::int64_t tick = 0;
  int splits_left = 0;
  std::vector<AssumedBullet> bullets;
  std::size_t next_shot = 0;  ///< The first of this tick's that it may still be split on.
  std::vector<AssumedFlight> flights;

  [[nodiscard]] bool assumes_a_shot() const { return !bullets.empty() || !flights.empty(); }
};

/// One walk along the run, which tries each aimed shot in turn.
class AimedProver::Pass {
 public:
  Pass(const Question& question, PassPlan plan)
      : question_(question),
        field_(question.model->field),
        moments_(question),
        all_{Reach(question, plan.fineness), 0, plan.splits} {}

  [[nodiscard]] bool is_over(const Path& best_try) const {
    return all_.tick >= last_tick(best_try);
  }

  /// Tries the shots of the tick in hand. If the budget lasts for that, it goes on to the next.
  std::optional<Trap> try_tick(const Path& best_try, Budget& budget) {
    best_try_ = &best_try;
    budget_ = &budget;
    if (all_.tick > 0) {
      if (std::optional<Trap> trap = split_on_a_shot(all_)) return trap;
      if (budget.is_spent()) return std::nullopt;
      moments_.forget_first();
    }
    step(all_);
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::int64_t last_tick(const Path& best_try) const {
    return std::min(question_.model->ticks, std::ssize(best_try) + kTicksPastBestTry);
  }

  /// False if the next step cannot be had.
  bool step(Case& one) {
    const Moment* moment = moments_.at(one.tick + 1, *budget_);
    if (moment == nullptr) return false;
    ++one.tick;
    one.next_shot = 0;
    shapes_ = moment->certain;
    for (AssumedBullet& bullet : one.bullets) {
      const SweptShape shape = bullet.step();
      if (one.tick > question_.safe_until) shapes_.push_back(shape);
    }
    std::erase_if(one.flights, [&](const AssumedFlight& flight) {
      const std::optional<SweptShape> sweep = flight.sweep_in(*moment, surely_kept());
      if (sweep && one.tick > question_.safe_until) shapes_.push_back(*sweep);
      return !sweep;
    });
    one.reach.step(shapes_, *budget_);
    if (moment->clears_bullets) one.bullets.clear();
    drop_departed(one);
    return true;
  }

  [[nodiscard]] Box2d surely_kept() const {
    return field_.kept().grown(-1e-8 * length(field_.size));
  }

  /// Drops each bullet that may have left the field.
  void drop_departed(Case& one) const {
    std::erase_if(one.bullets, [&](const AssumedBullet& bullet) {
      const Box2d sure = surely_kept().grown(-bullet.uncertainty());
      return !sure.contains(bullet.origin + bullet.flight.offset);
    });
  }

  /// Plays a case on for as long as its assumed bullets last.
  std::optional<Trap> follow(Case one) {
    if (one.reach.is_empty()) return Trap{one.tick, one.reach.before().areas()};
    while (one.assumes_a_shot() && one.tick < last_tick(*best_try_) && !budget_->is_spent()) {
      if (std::optional<Trap> trap = split_on_a_shot(one)) return trap;
      if (!step(one)) break;
      if (one.reach.is_empty()) return Trap{one.tick, one.reach.before().areas()};
    }
    return std::nullopt;
  }

  std::optional<Trap> split_on_a_shot(Case& one) {
    if (one.splits_left == 0) return std::nullopt;
    const std::vector<AimedShot>& shots = moments_.at(one.tick, *budget_)->shots;
    for (; one.next_shot < shots.size(); ++one.next_shot) {
      const AimedShot& shot = shots[one.next_shot];
      if (is_gone_before_the_hit(shot, one.tick)) continue;
      // The best try's sector is the likeliest to last, so it is the quickest way to give up.
      const Vec2d tried = (*best_try_)[std::min(one.tick, std::ssize(*best_try_) - 1)];
      const double half = 180 / static_cast<double>(shot.symmetry);
      std::optional<Trap> trap = close_sector(one, shot, degrees_of(tried - shot.origin), half);
      if (trap || budget_->is_spent()) return trap;
    }
    return std::nullopt;
  }

  /// The best try outlasts such a shot, so no proof can end with it.
  [[nodiscard]] bool is_gone_before_the_hit(const AimedShot& shot, std::int64_t fired) {
    const auto ticks = static_cast<double>(std::ssize(*best_try_) - 2 - fired);
    const double range = farthest_from(shot.origin, field_.kept());
    if (!shot.flown.empty()) return has_flown_before_the_hit(shot, fired);
    return ticks > 0 && std::ranges::all_of(shot.bullets, [&](const StraightBullet& bullet) {
             return length(bullet.offset + bullet.velocity * ticks +
                           bullet.acceleration * (ticks * (ticks + 1) / 2)) > range;
           });
  }

  [[nodiscard]] bool has_flown_before_the_hit(const AimedShot& shot, std::int64_t fired) {
    const std::int64_t last_unhit = std::ssize(*best_try_) - 2;
    if (last_unhit <= fired) return false;
    if (shot.is_only_a_birth) return true;
    const Moment* moment = moments_.at(last_unhit, *budget_);
    return moment != nullptr && std::ranges::none_of(shot.flown, [&](const FlownBullet& bullet) {
             return std::ranges::binary_search(moment->flown, bullet.id, {}, &SweptShape::id);
           });
  }

  static double farthest_from(Vec2d point, const Box2d& box) {
    return length(Vec2d{std::max(point.x - box.min.x, box.max.x - point.x),
                        std::max(point.y - box.min.y, box.max.y - point.y)});
  }

  /// The trap of all the players whose bearing is within `half` degrees of `middle`, give or take
  /// the shot's symmetry. A sector that is too wide for a proof is cut in three.
  std::optional<Trap> close_sector(const Case& whole, const AimedShot& shot, double middle,
                                   double half) {
    const double range = farthest_from(shot.origin, field_.area());
    const double spread = half * std::numbers::pi / 180 + 1e-9;
    const double uncertainty = range * spread;
    {
      Case part{whole.reach,   whole.tick,          whole.splits_left - 1,
                whole.bullets, whole.next_shot + 1, whole.flights};
      std::vector<Vec2d> tips;
      for (std::int64_t turn = 0; turn < shot.symmetry; ++turn) {
        const double degrees =
            middle + 360.0 * static_cast<double>(turn) / static_cast<double>(shot.symmetry);
        tips.push_back(shot.origin + unit_at_degrees(degrees) * range);
      }
      part.reach.keep_near(shot.origin, tips, uncertainty, *budget_);
      if (part.reach.is_empty()) return Trap{};

      const bool is_narrowest = uncertainty <= whole.reach.grid().side / 2;
      const double deadly = shot.radius + question_.model->player.radius + question_.clearance;
      if (is_narrowest || uncertainty <= deadly / 3) {
        assume(part, shot, middle, spread);
        const std::int64_t spent_before = budget_->spent();
        std::optional<Trap> trap = follow(std::move(part));
        if (trap && !whole.assumes_a_shot()) budget_->reward(3 * (budget_->spent() - spent_before));
        if (trap || is_narrowest) return trap;
      }
    }
    Trap all;
    for (const double side : {0, -1, 1}) {
      if (budget_->is_spent()) return std::nullopt;
      const std::optional<Trap> third =
          close_sector(whole, shot, middle + side * half * 2 / 3, half / 3);
      if (!third) return std::nullopt;
      join(all, *third);
    }
    return all;
  }

  void assume(Case& one, const AimedShot& shot, double bearing, double spread) {
    const Vec2d turn = unit_at_degrees(bearing - shot.bearing);
    for (const auto& [offset, velocity, acceleration] : shot.bullets) {
      one.bullets.push_back(
          {{turned(offset, turn), turned(velocity, turn), turned(acceleration, turn)},
           shot.origin,
           shot.radius,
           spread});
    }
    const double range = farthest_from(shot.origin, field_.area());
    for (const FlownBullet& bullet : shot.flown) {
      const AssumedFlight flight{bullet, shot.origin, shot.is_attached, turn, spread, range};
      const auto birth = flight.sweep_in(*moments_.at(one.tick, *budget_), surely_kept());
      if (!birth) continue;
      if (one.tick > question_.safe_until) one.reach.strike(*birth, *budget_);
      if (!shot.is_only_a_birth) one.flights.push_back(flight);
    }
    drop_departed(one);
  }

  const Question& question_;
  const stage::Field& field_;
  Moments moments_;
  Case all_;  ///< Every player, with no shot assumed.
  std::vector<SweptShape> shapes_;
  // Those of the call in hand.
  const Path* best_try_ = nullptr;
  Budget* budget_ = nullptr;
};

AimedProver::AimedProver(const Question& question)
    : question_(question), passes_(fires_aimed_shots(*question.model) ? 0 : kAimedPasses.size()) {}

AimedProver::~AimedProver() = default;

bool AimedProver::is_done() const { return passes_ == kAimedPasses.size(); }

bool AimedProver::has_shots_to_use(const Path& best_try, Budget& budget) const {
  const std::int64_t hit = std::ssize(best_try) - 1;
  const std::int64_t last_tick = std::min(question_.model->ticks, hit + 1 + kTicksPastBestTry);
  std::vector<SweptShape> swept_shapes;
  for (stage::World world = start_world(question_); world.tick() < last_tick;) {
    advance(world, best_try[std::min(world.tick() + 1, hit)]);
    budget.spend(step_cost(world));
    if (world.tick() < hit - 1) continue;
    world.swept_shapes(swept_shapes);
    if (!std::ranges::all_of(swept_shapes, &SweptShape::certain)) return true;
  }
  return false;
}

std::optional<Trap> AimedProver::go_on(const Path& best_try, Budget& budget) {
  while (!is_done() && !budget.is_spent()) {
    if (!pass_) pass_ = std::make_unique<Pass>(question_, kAimedPasses[passes_]);
    if (pass_->is_over(best_try)) {
      pass_.reset();
      ++passes_;
    } else if (std::optional<Trap> trap = pass_->try_tick(best_try, budget)) {
      return trap;
    }
  }
  return std::nullopt;
}

}  // namespace sortie::dodge
