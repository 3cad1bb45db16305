// Agents that are held up. One that passes has the right of way over all who were held up later.
// Those in its lane go to a refuge, and may send others to theirs in its name.
#include "runtime/scene/crowd/jams.hpp"

#include "runtime/scene/crowd/passing.hpp"
#include "runtime/scene/crowd/refuge.hpp"
#include "runtime/scene/motion.hpp"

namespace sortie::scene {
namespace {

// Lengths are in radii.
constexpr double kLaneAhead = 4;  ///< How far ahead an agent asks for room.
constexpr double kRefugeSight = 24;
constexpr double kSecondsBetweenLooks = 0.5;  ///< For an agent that waits or gives way.
constexpr float kHeldUp = Headway::kHeldUp;
constexpr std::uint32_t kMaxStalls = 3;  ///< After these a passer gives up its right of way.

class Jams {
 public:
  explicit Jams(const Step& step)
      : step_(step),
        model_(step.model),
        state_(step.state),
        crowd_(step.scratch.crowd),
        all_(step.state.manoeuvres) {}

  void run() {
    drop_outdated();
    for (const Manoeuvre& each : all_) follow(each);
    for (std::uint32_t member = 0; member < crowd_.members().size(); ++member) {
      const CrowdMember& self = crowd_.members()[member];
      if (state_.headway[self.row].delay >= kHeldUp && self.gives_way && self.manoeuvre == kNone)
        consider_passing(member);
    }
    // The list grows as agents are asked for room.
    for (std::size_t i = 0; i < all_.size(); ++i) {  // NOLINT(modernize-loop-convert)
      const std::uint32_t member = member_of(all_[i].agent);
      if (!crowd_.members()[member].is_waiting || all_[i].type == Type::ended) continue;
      if (state_.headway[crowd_.members()[member].row].delay >= kHeldUp) stall(member);
      clear_lane(member);
      step_.count_tests("the searches of agents that are held up");
    }
    for (const Manoeuvre& each : all_) follow(each);
  }

 private:
  using Type = Manoeuvre::Type;

  [[nodiscard]] std::uint32_t member_of(AgentId agent) const {
    const Row row = state_.find(agent);
    return row == kNone ? kNone : crowd_.member_at(row);
  }
  [[nodiscard]] Manoeuvre* manoeuvre_of(std::uint32_t member) const {
    const std::uint32_t at = member == kNone ? kNone : crowd_.members()[member].manoeuvre;
    return at == kNone || all_[at].type == Type::ended ? nullptr : &all_[at];
  }
  [[nodiscard]] Vec2d at(std::uint32_t member) const { return widen(crowd_.position(member)); }
  [[nodiscard]] double radius(std::uint32_t member) const {
    return crowd_.members()[member].radius;
  }
  [[nodiscard]] float& delay(std::uint32_t member) const {
    return state_.headway[crowd_.members()[member].row].delay;
  }
  [[nodiscard]] Lane lane_of(std::uint32_t member) const {
    return {at(member), manoeuvre_of(member)->way, radius(member)};
  }
  [[nodiscard]] double stride_of(std::uint32_t member) const {
    return double{crowd_.members()[member].max_speed} * model_.dt;
  }

  /// Whether a member is at its goal, or in the crowd round it.
  [[nodiscard]] bool is_content(const CrowdMember& self) const {
    return self.is_content || (self.has_arrived && crowd_.arrivals(self.party) > 1);
  }
  [[nodiscard]] double seconds_in(const Manoeuvre& manoeuvre) const {
    return static_cast<double>(state_.tick - manoeuvre.began) / model_.tick_rate;
  }

  /// Replaces any manoeuvre that the member had. Pointers to others are no longer valid.
  void begin(std::uint32_t member, Manoeuvre manoeuvre) {
    const Row row = crowd_.members()[member].row;
    manoeuvre.agent = state_.agent[row];
    manoeuvre.key = state_.key[row];
    manoeuvre.active = state_.active[row];
    manoeuvre.began = state_.tick;
    manoeuvre.last_seen = at(member);
    if (manoeuvre.type != Type::give_way) manoeuvre.passer = manoeuvre.agent;
    if (crowd_.members()[member].manoeuvre == kNone) {
      crowd_.set_manoeuvre(member, static_cast<std::uint32_t>(all_.size()));
      all_.emplace_back();
    }
    state_.headway[row].delay = 0;
    follow(all_[crowd_.members()[member].manoeuvre] = std::move(manoeuvre));
  }

  /// Gives the agent the wish that takes it along its way.
  void follow(const Manoeuvre& manoeuvre) {
    const std::uint32_t member = member_of(manoeuvre.agent);
    if (!crowd_.members()[member].is_waiting) return;
    if (manoeuvre.type == Type::ended || manoeuvre.way.empty()) return crowd_.steer(member, {});
    const Vec2d ahead = manoeuvre.way[0] - at(member);
    const CrowdMember& self = crowd_.members()[member];
    const AgentDef& def = model_.defs[state_.def[self.row]];
    double speed = self.max_speed;
    if (const double now = length(self.velocity); def.eases()) {
      speed = std::min(speed, now + def.acceleration * model_.dt + (speed - now) * def.smoothing);
    }
    crowd_.steer(member, narrow(normalized(ahead) * std::min(speed, length(ahead) / model_.dt)));
  }

  // Ending manoeuvres.

  void drop_outdated() {
    const auto drop_ended = [&] {
      std::erase_if(all_, [](const Manoeuvre& each) { return each.type == Type::ended; });
      std::ranges::sort(all_, {}, [](const Manoeuvre& each) {
        return std::tuple(each.rank, each.type, each.key, each.agent);
      });
      for (std::uint32_t i = 0; i < all_.size(); ++i)
        crowd_.set_manoeuvre(member_of(all_[i].agent), i);
    };
    for (Manoeuvre& each : all_) {
      const Row row = state_.find(each.agent);
      if (member_of(each.agent) == kNone || state_.key[row] != each.key ||
          state_.active[row] != each.active || !model_.defs[state_.def[row]].avoidance)
        each.type = Type::ended;
    }
    drop_ended();
    for (std::size_t i = 0; i < all_.size(); ++i) {
      const std::uint32_t member = member_of(all_[i].agent);
      // Those who give way to a passer come straight after it.
      const bool is_awaited = i + 1 < all_.size() && all_[i + 1].passer == all_[i].agent;
      if (crowd_.members()[member].is_waiting && advance(member, all_[i], is_awaited))
        all_[i].type = Type::ended;
      if (all_[i].type == Type::ended) crowd_.set_manoeuvre(member, kNone);
    }
    drop_ended();
  }

  /// Drops the bends that the agent has reached, and returns whether the manoeuvre is over.
  bool advance(std::uint32_t member, Manoeuvre& manoeuvre, bool is_awaited) {
    // An event, a host or the bounds may have put the agent somewhere else.
    const Vec2d move = at(member) - std::exchange(manoeuvre.last_seen, at(member));
    if (length(move) > 2 * stride_of(member) + radius(member)) return true;
    std::vector<Vec2d>& way = manoeuvre.way;
    const double near = std::max(stride_of(member), 0.3 * radius(member));
    while (!way.empty() &&
           length(way[0] - at(member)) < (way.size() > 1 ? near : 0.05 * radius(member)))
      way.erase(way.begin());
    const bool is_due = seconds_in(manoeuvre) >= kSecondsBetweenLooks;
    if (manoeuvre.type == Type::give_way) return is_due && has_gone_by(member, manoeuvre);
    if (manoeuvre.type == Type::wait) {
      if (is_due) delay(member) = kHeldUp;
      return is_due;
    }
    const CrowdMember& self = crowd_.members()[member];
    if (way.empty() || is_content(self)) return true;
    const double left = lane_of(member).full_length();
    const Vec2d wish = normalized(widen(crowd_.aim(self.row)));
    if (manoeuvre.is_to_goal ? length(destination_of(step_, member).place - manoeuvre.place) >
                                   left / 4 + radius(member)
                             : dot(wish, manoeuvre.place - at(member)) <= 0)
      return true;
    if (is_awaited || left > manoeuvre.open_length) return false;
    // From here on, its own way may be the same.
    return way.size() == 1 ||
           (crowd_.profile(self.row).navigates && left <= state_.wayfinding[self.row].left * 1.01 &&
            dot(wish, normalized(way[0] - at(member))) > 0.95);
  }

  [[nodiscard]] bool has_gone_by(std::uint32_t member, const Manoeuvre& manoeuvre) const {
    const std::uint32_t passer = member_of(manoeuvre.passer);
    const Manoeuvre* const theirs = manoeuvre_of(passer);
    if (theirs == nullptr || theirs->type != Type::pass) return true;
    const Lane lane = lane_of(passer);
    const double radii = lane.radius + radius(member);
    const Lane::Foot left = lane.foot_of(manoeuvre.place);
    const Lane::Foot here = lane.foot_of(at(member));
    return left.distance > radii && (here.along == 0 || here.distance > 3 * radii);
  }

  // Passing.

  void consider_passing(std::uint32_t member) {
    const CrowdMember& self = crowd_.members()[member];
    if (is_content(self)) return;
    const Destination destination = destination_of(step_, member);
    if (length(destination.place - at(member)) > self.radius / 10 &&
        is_jammed(step_, member, destination))
      pass(member, {state_.tick, state_.key[self.row]}, 0);
    step_.count_tests("the searches of agents that are held up");
  }

  void pass(std::uint32_t member, Manoeuvre::Rank rank, std::uint32_t stalls) {
    Destination destination = destination_of(step_, member);
    std::optional<Passage> found = plan_passage(step_, member, destination);
    // With no way to its goal, it may still get nearer.
    if (!found && destination.is_goal)
      found = plan_passage(step_, member, destination = point_ahead(step_, member));
    Passage passage = std::move(found).value_or(Passage{});
    begin(member, {.type = passage.way.empty() ? Type::wait : Type::pass,
                   .rank = rank,
                   .stalls = stalls,
                   .is_to_goal = destination.is_goal,
                   .place = destination.place,
                   .way = std::move(passage.way),
                   .open_length = passage.open_length});
  }

  /// The member is held up within its manoeuvre.
  void stall(std::uint32_t member) {
    Manoeuvre& manoeuvre = *manoeuvre_of(member);
    if (manoeuvre.type == Type::pass && manoeuvre.stalls < kMaxStalls)
      return pass(member, manoeuvre.rank, manoeuvre.stalls + 1);
    manoeuvre.type = Type::ended;
    delay(member) = 0;
  }

  // Giving way.

  /// Asks those in the next stretch of a member's lane to leave it.
  void clear_lane(std::uint32_t member) {
    const double ahead = radius(member) * kLaneAhead;
    const auto reach = static_cast<float>(ahead + radius(member) + crowd_.widest());
    if (const Manoeuvre* own = manoeuvre_of(member); own == nullptr || own->way.empty()) return;
    const Destination destination = destination_of(step_, member);
    const std::span<const Nearby> found =
        crowd_.find_round(crowd_.position(member), reach, nearby_);
    // A copy, since asking one for room searches again.
    for (const Nearby each : std::vector(found.begin(), found.end())) {
      const CrowdMember& other = crowd_.members()[each.member];
      const Manoeuvre* const own = manoeuvre_of(member);
      if (own->way.empty()) return;
      if (each.member == member || !other.can_make_room()) continue;
      const Lane::Foot foot = lane_of(member).foot_of(at(each.member), ahead);
      if (foot.along == 0 || foot.distance >= (radius(member) + other.radius) * 0.98) continue;
      if (own->type == Type::pass && belongs_at(step_, destination, member, each.member)) continue;
      const Manoeuvre* const theirs = manoeuvre_of(each.member);
      if (theirs != nullptr && !theirs->way.empty() && theirs->rank <= own->rank) continue;
      const Vec2d wish = widen(other.wish);
      const bool is_in_the_way =
          other.stands || dot(wish, foot.direction) < 0 ||
          (delay(member) > kHeldUp / 4 && dot(wish, at(member) - at(each.member)) > 0);
      if (!is_in_the_way || give_way(each.member, member)) continue;
      if (own->type == Type::pass && !other.stands) hand_over(member, each.member);
      return;
    }
  }

  /// One that is cornered takes over the right of way. If the passer is cornered too, both wait.
  void hand_over(std::uint32_t passer, std::uint32_t cornered) {
    const Manoeuvre::Rank rank = manoeuvre_of(passer)->rank;
    pass(cornered, {rank.first - 1, state_.key[crowd_.members()[cornered].row]}, 0);
    if (manoeuvre_of(cornered)->way.empty() || give_way(passer, cornered)) return;
    for (const std::uint32_t each : {passer, cornered})
      begin(each, {.type = Type::wait, .rank = rank});
  }

  /// Sends a member out of the lane of `asker`. False if it has nowhere to go.
  bool give_way(std::uint32_t member, std::uint32_t asker) {
    const Manoeuvre& theirs = *manoeuvre_of(asker);
    const std::uint32_t passer = member_of(theirs.passer);
    std::vector<Lane> lanes{lane_of(asker)};
    if (passer != asker && manoeuvre_of(passer) != nullptr) lanes.push_back(lane_of(passer));
    const std::size_t needed = lanes.size();

    // Those that will not make room for it come first.
    std::vector<Collider> bodies;
    std::vector<Collider> movable;
    const auto reach = static_cast<float>(radius(member) * kRefugeSight);
    for (const Nearby each : crowd_.find_round(crowd_.position(member), reach, nearby_)) {
      if (each.member == member) continue;
      const CrowdMember& other = crowd_.members()[each.member];
      const Manoeuvre* const its = manoeuvre_of(each.member);
      const bool is_senior = its != nullptr && !its->way.empty() && its->rank <= theirs.rank;
      if (is_senior && its->type == Type::pass && each.member != passer)
        lanes.push_back(lane_of(each.member));
      const bool is_fixed =
          each.member == asker || !other.can_make_room() || (is_senior && its->type == Type::pass);
      const Vec2d center = at(each.member);
      const double size =
          std::min<double>(other.radius, length(center - at(member)) - radius(member));
      (is_fixed ? bodies : movable).push_back({center, center, std::max(size, other.radius / 2.0)});
    }
    const std::size_t fixed = bodies.size();
    bodies.insert(bodies.end(), movable.begin(), movable.end());

    RefugeQuery query{at(member), radius(member), *model_.colliders, model_.limits(), bodies, lanes,
                      200};
    std::vector<Vec2d> way = way_to_refuge(query);
    if (way.empty()) {
      query.bodies = query.bodies.first(fixed);
      query.lanes = query.lanes.first(needed);
      query.max_places = 600;
      way = way_to_refuge(query);
    }
    if (way.empty()) return false;
    begin(member, {.type = Type::give_way,
                   .rank = theirs.rank,
                   .passer = theirs.passer,
                   .place = at(member),
                   .way = std::move(way)});
    return true;
  }

  const Step& step_;
  const Model& model_;
  State& state_;
  Crowd& crowd_;
  std::vector<Manoeuvre>& all_;
  NearbySearch& nearby_ = per_thread<NearbySearch>();
};

}  // namespace

void clear_jams(const Step& step) {
  collider_tests = 0;
  Jams(step).run();
}

}  // namespace sortie::scene
