#include "analysis/dodge/search.hpp"

#include <deque>

#include "analysis/dodge/moves.hpp"
#include "analysis/dodge/planner.hpp"
#include "analysis/dodge/rollout.hpp"
#include "sortie/core/random.hpp"

namespace sortie::dodge {
namespace {

constexpr std::int64_t kCheckpointTicks = 16;
constexpr std::int64_t kLookAhead = 32;  ///< Ticks past a hit that a repair must survive.
constexpr std::int64_t kShortestLookBack = 16;
constexpr std::int64_t kLongestLookBack = 512;
constexpr std::int64_t kMaxSavedBullets = 300'000;
constexpr int kFruitlessRepairs = 4;

class Search {
 public:
  Search(const Question& question, const Tactics& tactics, Budget& budget)
      : question_(question),
        model_(*question.model),
        tactics_(tactics),
        budget_(budget),
        first_(start_world(question, question.clearance + tactics.comfort)),
        world_(first_),
        // A hair more than the world allows, so that rounding never lets a plan graze a bullet.
        forecast_(model_, model_.player.radius + question.clearance + tactics.comfort +
                              1e-7 / model_.field.pixels_per_unit),
        planner_(model_, top_speed(model_.player) / (2 << tactics.fineness), budget),
        random_(tactics.seed),
        goal_(model_.player.start),
        path_(tactics.lead.empty() ? Path{goal_} : tactics.lead),
        best_{goal_} {}

  Path run() {
    std::int64_t farthest_of_late = 0;
    int fruitless = 0;
    while (play_until_hit()) {
      const std::int64_t hit = world_.tick();
      if (hit >= std::ssize(best_)) keep_as_best(hit);
      if (budget_.is_spent() || budget_.spent() >= give_up_at_) return best_;
      fruitless = hit > farthest_of_late ? 0 : fruitless + 1;
      farthest_of_late = std::max(farthest_of_late, hit);
      if (fruitless < kFruitlessRepairs && repair(hit)) continue;
      start_afresh(hit);
      farthest_of_late = 0;
    }
    path_.resize(model_.ticks + 1);
    return path_;
  }

 private:
  /// The path at a tick. Past its end, it is drawn on towards the goal.
  Vec2d place_at(std::int64_t tick) {
    while (std::ssize(path_) <= tick) {
      const Vec2d from = path_.back();
      path_.push_back(clamped(from + planner_.compass().moves(from, goal_).front(), model_.field));
    }
    return path_[tick];
  }

  /// False if the player lasts to the end.
  bool play_until_hit() {
    while (world_.tick() < model_.ticks) {
      advance(world_, place_at(world_.tick() + 1));
      budget_.spend(step_cost(world_));
      if (is_hit(question_, world_)) return true;
      if (world_.tick() % kCheckpointTicks == 0) save();
    }
    return false;
  }

  void save() {
    saved_.push_back(world_);
    budget_.spend(2 * step_cost(world_));
    std::int64_t bullets = 0;
    for (const stage::World& world : saved_) bullets += world.state().hostile.live();
    while (saved_.size() > 2 && (bullets > kMaxSavedBullets ||
                                 saved_.front().tick() < world_.tick() - 2 * kLongestLookBack)) {
      bullets -= saved_.front().state().hostile.live();
      saved_.pop_front();
    }
  }

  /// The latest copy of the world that is not past `tick`.
  [[nodiscard]] const stage::World& saved_by(std::int64_t tick) const {
    for (auto world = saved_.rbegin(); world != saved_.rend(); ++world) {
      if (world->tick() <= tick) return *world;
    }
    return first_;
  }

  /// Cuts the path after `tick`, and takes the world back to where it still holds.
  void rewind(std::int64_t tick) {
    path_.resize(tick + 1);
    while (!saved_.empty() && saved_.back().tick() > tick) saved_.pop_back();
    world_ = saved_by(tick);
    unchanged_ = std::min(unchanged_, tick);
  }

  void keep_as_best(std::int64_t hit) {
    best_.resize(unchanged_ + 1);
    best_.insert(best_.end(), path_.begin() + unchanged_ + 1, path_.begin() + hit + 1);
    unchanged_ = hit;
    give_up_at_ = budget_.spent() + tactics_.patience + 500 * step_cost(world_);
    setbacks_ = 0;
  }

  void record(std::int64_t from, std::int64_t to) {
    stage::World world = saved_by(from);
    for (; world.tick() < from; budget_.spend(step_cost(world))) {
      advance(world, path_[world.tick() + 1]);
    }
    Rollout rollout(question_, std::move(world));
    forecast_.restart(path_[from]);
    while (rollout.tick() < to && !forecast_.is_full()) {
      const std::span<const SweptShape> swept_shapes = rollout.step(place_at(rollout.tick() + 1));
      forecast_.add_step(swept_shapes);
      budget_.spend(100 + 3 * std::ssize(swept_shapes));
    }
  }

  /// Changes as little as it can, and as late: what was aimed before the change stays as forecast.
  bool repair(std::int64_t hit) {
    for (std::int64_t back = kShortestLookBack; back <= kLongestLookBack; back *= 2) {
      const std::int64_t from = std::max<std::int64_t>(hit - back, 0);
      record(from, std::min(hit + kLookAhead, model_.ticks));
      const std::span<const Vec2d> old(&path_[from], hit - from);
      const Path& way = planner_.plan(forecast_, old, goal_, give_up_at_);
      const bool whole = std::ssize(way) > forecast_.steps();
      const bool last_try = from == 0 || back == kLongestLookBack || forecast_.is_full() ||
                            budget_.is_spent() || budget_.spent() >= give_up_at_;
      if (!whole && !last_try) continue;
      if (from + std::ssize(way) <= hit) return false;
      const auto changed = std::mismatch(old.begin(), old.end(), way.begin()).second;
      rewind(from + (changed - way.begin()) - 1);
      path_.insert(path_.end(), changed, way.end());
      return true;
    }
    return false;
  }

  /// Goes back a little, or farther after many setbacks, and heads somewhere else. This is what
  /// leads aimed fire away: no forecast can show where a new path would draw it.
  void start_afresh(std::int64_t hit) {
    const std::int64_t span = std::min(kLongestLookBack, 48 + 16 * setbacks_++);
    rewind(std::max<std::int64_t>(hit - 1 - random_.next() % span, 0));
    const double x = random_.unit();
    const double y = random_.unit();
    // Some goals lie outside, so that the player also runs along edges and into corners.
    const Vec2d size = model_.field.size;
    goal_ = model_.field.min + Vec2d{(x * 1.2 - 0.1) * size.x, (y * 1.2 - 0.1) * size.y};
    if (random_.next() % 2 == 0) goal_.y = model_.player.start.y;
  }

  const Question& question_;
  const stage::Model& model_;
  Tactics tactics_;
  Budget& budget_;
  stage::World first_;
  stage::World world_;              ///< Somewhere along `path_`.
  std::deque<stage::World> saved_;  ///< Along `path_`, by tick.
  Forecast forecast_;
  Planner planner_;
  Random random_;
  Vec2d goal_;
  Path path_;
  Path best_;
  std::int64_t unchanged_ = 0;  ///< `path_` and `best_` agree up to this tick.
  std::int64_t give_up_at_ = 0;
  std::int64_t setbacks_ = 0;  ///< Since `best_` last grew.
};

}  // namespace

Path search(const Question& question, const Tactics& tactics, Budget& budget) {
  return Search(question, tactics, budget).run();
}

}  // namespace sortie::dodge
