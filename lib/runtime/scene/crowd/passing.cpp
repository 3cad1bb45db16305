#include "runtime/scene/crowd/passing.hpp"

#include "runtime/navigation/bypass.hpp"
#include "runtime/scene/crowd/jams.hpp"
#include "runtime/scene/crowd/lane.hpp"
#include "runtime/scene/motion.hpp"
#include "runtime/scene/navigator.hpp"

namespace sortie::scene {
namespace {

// Lengths are in radii of the agent that passes.
constexpr double kPointAhead = 12;  ///< To the destination of one that does not find its own way.
constexpr double kLongestSwerve = 24;    ///< The most that such a one adds to its way.
constexpr double kLongestCourtesy = 12;  ///< The most that is added for those who could make room.
constexpr double kSightBesideWay = 6;
constexpr int kMaxPlans = 8;
constexpr std::size_t kMaxStanding = 64;

constexpr float kBlockingGap = 2;  ///< The widest gap across which one agent holds up another.
constexpr float kCompanyReach = 5;
constexpr std::size_t kSmallCompany = 5;  ///< Agents within that reach.
constexpr double kNearWall = 3;           ///< From the centre of an agent in a narrow place.

bool is_near_wall(const Colliders& colliders, Vec2d at, double reach) {
  bool is_near = false;
  colliders.near(at, at, reach, [&](const Collider& each) {
    is_near |= length(each.nearest(at) - at) < reach + each.radius;
  });
  return is_near;
}

/// Who is round a member that is held up.
struct Company {
  std::size_t count = 0;
  bool is_moving = false;    ///< Some agent near is getting on.
  bool has_fixture = false;  ///< One that stands and cannot make room is close by.
  // Who is in its way.
  bool blocked_for_good = false;  ///< One that stands and cannot make room.
  bool blocked = false;           ///< One that stands and can.
  bool opposed = false;           ///< One that is going the other way.
  bool wedged = false;            ///< One that is making for the same gap.
};

Company company_of(const Step& step, std::uint32_t member, const Destination& destination) {
  const Crowd& crowd = step.scratch.crowd;
  const CrowdMember& self = crowd.members()[member];
  const Vec2 at = crowd.position(member);
  const Vec2 aim = crowd.aim(self.row);
  Company company;
  for (const Nearby each : crowd.find_round(at, self.radius * kCompanyReach + crowd.widest(),
                                            per_thread<NearbySearch>())) {
    if (each.member == member) continue;
    const CrowdMember& other = crowd.members()[each.member];
    ++company.count;
    company.is_moving |= !other.stands && step.state.headway[other.row].delay < Headway::kHeldUp;
    const Vec2 offset = crowd.position(each.member) - at;
    const float gap = length(offset) - self.radius - other.radius;
    if (gap > self.radius * kBlockingGap || belongs_at(step, destination, member, each.member))
      continue;
    const bool is_ahead = dot(offset, aim) > 0;
    if (other.stands) {
      company.has_fixture |= !other.can_make_room();
      if (is_ahead || gap < self.radius / 5)
        (other.can_make_room() ? company.blocked : company.blocked_for_good) = true;
    } else if (is_ahead && dot(offset, other.wish) < 0) {
      // Two that come to a door along its wall face each other, though they go the same way.
      const bool shares_a_way =
          self.party != kNone && other.party != kNone &&
          dot(crowd.profile(other.row).goal - at, crowd.profile(self.row).goal - at) >= 0;
      (dot(other.wish, aim) < 0 && !shares_a_way ? company.opposed : company.wedged) = true;
    }
  }
  return company;
}

/// Plans round those who stand near, and again whenever the way runs into others.
class PassagePlanner {
 public:
  PassagePlanner(const Step& step, std::uint32_t member, const Destination& destination)
      : step_(step),
        crowd_(step.scratch.crowd),
        member_(member),
        destination_(destination),
        from_(widen(crowd_.position(member))),
        radius_(crowd_.members()[member].radius),
        map_(roadmap_for(step, crowd_.members()[member].radius)) {}

  /// `is_courteous`: the way also leads round those who could make room.
  std::optional<Passage> plan(bool is_courteous) {
    is_courteous_ = is_courteous;
    standing_.clear();
    Passage passage;
    look_round(from_);
    for (int plans = 0; plans < kMaxPlans; ++plans) {
      // One that has been pressed into a nook must squeeze out again.
      if (!find_way(1, passage.way) && !find_way(kFirmShareOfRadii + 0.001, passage.way)) return {};
      if (!meets_others(passage.way)) break;
    }
    const Lane lane{from_, passage.way, radius_};
    passage.length = lane.full_length();
    double last = 0;
    for (const std::uint32_t each : standing_) {
      const Lane::Foot foot = lane.foot_of(widen(crowd_.position(each)));
      const double radii = radius_ + crowd_.members()[each].radius;
      if (foot.distance < 1.5 * radii) last = std::max(last, foot.along + radii / 2);
    }
    passage.open_length = passage.length - std::max(last, 3 * radius_);
    return passage;
  }

  [[nodiscard]] bool has_been_courteous() const {
    return std::ranges::any_of(
        standing_, [&](std::uint32_t each) { return crowd_.members()[each].can_make_room(); });
  }

 private:
  /// The way keeps `share` of the two radii from each agent.
  bool find_way(double share, std::vector<Vec2d>& way) {
    discs_.clear();
    for (const std::uint32_t each : standing_) {
      const double radius = (crowd_.members()[each].radius + radius_) * share - radius_;
      discs_.push_back({widen(crowd_.position(each)), std::max(radius, radius_ * 1e-3)});
    }
    return navigation::find_bypass(map_, from_, map_.freed(destination_.place), discs_, way);
  }

  void look_round(Vec2d point) {
    const auto reach = static_cast<float>(radius_ * kSightBesideWay + crowd_.widest());
    for (const Nearby each : crowd_.find_round(narrow(point), reach, nearby_)) {
      const CrowdMember& other = crowd_.members()[each.member];
      if (each.member != member_ && other.stands && (is_courteous_ || !other.can_make_room()) &&
          standing_.size() < kMaxStanding && std::ranges::count(standing_, each.member) == 0 &&
          !belongs_at(step_, destination_, member_, each.member))
        standing_.push_back(each.member);
    }
  }

  /// Adds those who stand beside a way, and returns whether any of them is on it.
  bool meets_others(std::span<const Vec2d> way) {
    const std::size_t known = standing_.size();
    const Lane lane{from_, way, radius_};
    // A very long way is looked along only so far.
    constexpr int kMaxLooks = 256;
    int looks = 0;
    double along = 0;
    for (Vec2d from = from_; const Vec2d to : way) {
      const double size = length(to - from);
      for (; along <= size && looks < kMaxLooks; along += radius_ * kSightBesideWay, ++looks)
        look_round(from + normalized(to - from) * along);
      along -= size;
      from = to;
    }
    look_round(way.back());
    return std::ranges::any_of(std::span(standing_).subspan(known), [&](std::uint32_t each) {
      return lane.foot_of(widen(crowd_.position(each))).distance <
             radius_ + crowd_.members()[each].radius;
    });
  }

  const Step& step_;
  const Crowd& crowd_;
  std::uint32_t member_;
  Destination destination_;
  Vec2d from_;
  double radius_;
  navigation::Roadmap& map_;
  bool is_courteous_ = false;
  std::vector<std::uint32_t> standing_;
  std::vector<Obstacle> discs_;
  NearbySearch& nearby_ = per_thread<NearbySearch>();
};

}  // namespace

Destination destination_of(const Step& step, std::uint32_t member) {
  const State& state = step.state;
  const Row row = step.scratch.crowd.members()[member].row;
  if (const std::optional<Vec2> slot = slot_of(step.model, state, row))
    return {.place = step.model.limits().clamp(widen(*slot)), .is_goal = true};
  const AgentDef& def = step.model.defs[state.def[row]];
  const Component* const navigator = def.goal_among(state.active[row] & def.navigators);
  if (navigator == nullptr) return point_ahead(step, member);
  const Target& target = navigator->goal->target;
  return {.place = step.model.limits().clamp(widen(position_of(target, state).value_or(Vec2{}))),
          .row = state.find(target.agent),
          .is_goal = true};
}

Destination point_ahead(const Step& step, std::uint32_t member) {
  const Crowd& crowd = step.scratch.crowd;
  const Row row = crowd.members()[member].row;
  const CrowdProfile& profile = crowd.profile(row);
  const Vec2d at = widen(crowd.position(member));
  const Vec2d ahead = normalized(widen(crowd.aim(row)));
  double distance = profile.radius * kPointAhead;
  if (profile.party != kNone && profile.within >= 0)
    distance = std::min(distance, length(widen(profile.goal) - at));
  if (const auto wall = step.model.colliders->first_contact(at, ahead * distance, 0))
    distance = std::max(0.0, distance * wall->share - profile.radius);
  return {.place = step.model.limits().clamp(at + ahead * distance),
          .row = step.state.find(profile.target)};
}

bool belongs_at(const Step& step, const Destination& destination, std::uint32_t member,
                std::uint32_t other) {
  const Crowd& crowd = step.scratch.crowd;
  const CrowdMember& self = crowd.members()[member];
  const CrowdMember& them = crowd.members()[other];
  return them.row == destination.row || (them.has_arrived && them.party == self.party);
}

bool is_jammed(const Step& step, std::uint32_t member, const Destination& destination) {
  const Crowd& crowd = step.scratch.crowd;
  const CrowdMember& self = crowd.members()[member];
  const bool is_long = step.state.headway[self.row].delay >= Headway::kLongHeldUp;
  // One that has only been nudged off its goal lets the other be held up first.
  if (self.has_arrived && !is_long) return false;
  const Company company = company_of(step, member, destination);
  const bool is_long_among_few = is_long && company.count <= kSmallCompany;
  if (company.blocked_for_good || (company.blocked && (!company.is_moving || is_long_among_few)))
    return true;
  // In the open, those on the move get past each other by turning right.
  return ((company.opposed && (!company.is_moving || is_long)) ||
          (company.wedged && is_long_among_few)) &&
         (company.has_fixture || is_near_wall(*step.model.colliders, widen(crowd.position(member)),
                                              self.radius * kNearWall));
}

std::optional<Passage> plan_passage(const Step& step, std::uint32_t member,
                                    const Destination& destination) {
  const Crowd& crowd = step.scratch.crowd;
  const double radius = crowd.members()[member].radius;
  PassagePlanner planner(step, member, destination);
  std::optional<Passage> passage = planner.plan(true);
  if (planner.has_been_courteous()) {
    std::optional<Passage> direct = planner.plan(false);
    if (direct && (!passage || passage->length > direct->length + radius * kLongestCourtesy))
      passage = std::move(direct);
  }
  const double straight = length(destination.place - widen(crowd.position(member)));
  if (passage && !destination.is_goal && passage->length > straight + radius * kLongestSwerve)
    return {};
  return passage;
}

}  // namespace sortie::scene
