// A stage's bullets, in the forms that a game reads them in.
#include <algorithm>
#include <bit>
#include <cmath>

#include "api/hosted_stage.hpp"

namespace sortie::api {
namespace {

/// What the bullets of one volley share, or those of one tick that have no flight.
struct Brood {
  const stage::Model& model;
  const stage::Side& side;
  bool is_friendly = false;
  std::int64_t age = 0;
  const stage::Volley* volley = nullptr;
  double turned = 0;  ///< Degrees to add to the heading in a bullet's tag.
  std::int64_t tail_points = 0;
  bool may_warn = false;

  [[nodiscard]] double rotation(std::uint32_t row) const {
    return stage::shown_degrees(side.tag(row).heading + turned);
  }
  [[nodiscard]] bool is_harmless(std::uint32_t row) const {
    return may_warn && side.is_harmless(model, row);
  }

  /// Calls `visit(point, degrees that the laser left it by, its age there)` from the end of a tail
  /// up to its head, which is left out.
  template <class Visit>
  void each_tail_point(std::uint32_t row, Visit visit) const {
    for (std::int64_t back = tail_points; back > 0; --back) {
      side.each_tail_piece(
          model.guns[volley->gun], *volley, row, back - 1, back,
          [&](Vec2d newer, Vec2d older) { visit(older, degrees_of(newer - older), age - back); });
    }
  }
};

Brood brood_of(const stage::World& world, bool is_friendly, const stage::Volley& volley) {
  const stage::Gun& gun = world.model().guns[volley.gun];
  return {world.model(),
          world.state().side(is_friendly),
          is_friendly,
          volley.age,
          &volley,
          gun.turn_speed * volley.age,
          std::min<std::int64_t>(gun.tail_ticks, volley.age),
          gun.warn_ticks > 0 || gun.varies(stage::Slot::warn_ticks)};
}

/// Calls `visit(brood, row)` for each live bullet: the player's and then the enemies', each in
/// order of birth. It reads the rows once and in order, as the time is that of fetching them.
template <class Visit>
[[gnu::flatten]] void each_bullet(const stage::World& world, Visit visit) {
  const std::vector<stage::BirthTick>& births = world.game().births;
  for (const bool is_friendly : {true, false}) {
    const stage::Side& side = world.state().side(is_friendly);
    std::uint32_t row = 0;
    auto later = births.begin();  // The first tick after that of `row`.
    const auto visit_plain_rows = [&](std::uint32_t end) {
      while (row < end) {
        while (later != births.end() && later->first_born <= side.tag(row).born) ++later;
        const std::uint64_t born_later = later == births.end() ? UINT64_MAX : later->first_born;
        const Brood brood{world.model(), side, is_friendly, world.tick() - (later - 1)->tick};
        for (; row < end && side.tag(row).born < born_later; ++row) {
          if (side.is_live(row)) visit(brood, row);
        }
      }
    };
    for (const stage::Volley& volley : side.flights.volleys) {
      visit_plain_rows(volley.first_row);
      const Brood brood = brood_of(world, is_friendly, volley);
      for (; row < volley.first_row + volley.count; ++row) {
        if (side.is_live(row)) visit(brood, row);
      }
    }
    visit_plain_rows(side.rows());
  }
}

/// As `each_bullet`, for the curved lasers alone.
template <class Visit>
void each_curved_laser(const stage::World& world, Visit visit) {
  for (const bool is_friendly : {true, false}) {
    const stage::Side& side = world.state().side(is_friendly);
    for (const stage::Volley& volley : side.flights.volleys) {
      if (world.model().guns[volley.gun].tail_ticks == 0) continue;
      const Brood brood = brood_of(world, is_friendly, volley);
      for (std::uint32_t row = volley.first_row; row < volley.first_row + volley.count; ++row) {
        if (side.is_live(row)) visit(brood, row);
      }
    }
  }
}

/// Takes whole turns off an angle that has grown too large for a float to keep its direction.
double fit_for_float(double degrees) {
  return std::abs(degrees) < 0x1p16 ? degrees : degrees - 360 * std::floor(degrees / 360);
}

constexpr std::uint64_t bullet_id(std::uint64_t born) { return born + 1; }

}  // namespace

void HostedStage::list_bullets(Columns& out) const {
  out.resize_for_bullets(static_cast<std::size_t>(state().live_bullets()));
  // Plain pointers, since a store of a byte would make the compiler load each vector's again.
  each_bullet(world_, [&, at = std::size_t{0}, x = out.x.data(), y = out.y.data(),
                       rotation = out.rotation.data(), kind = out.kind.data(),
                       harmless = out.harmless.data(), id = out.bullet_id.data(),
                       age = out.age.data()](const Brood& brood, std::uint32_t row) mutable {
    x[at] = brood.side.position(row).x;
    y[at] = brood.side.position(row).y;
    rotation[at] = brood.rotation(row);
    kind[at] = looks_->of_bullet(brood.side.tag(row).gun, brood.is_friendly);
    id[at] = bullet_id(brood.side.tag(row).born);
    age[at] = static_cast<std::int32_t>(brood.age);
    harmless[at++] = brood.is_harmless(row) ? 1 : 0;
  });
}

void HostedStage::list_tails(Columns& out) const {
  out.resize_for_bullets(0);
  each_curved_laser(world_, [&](const Brood& brood, std::uint32_t row) {
    const auto add = [&](Vec2d point, double degrees, std::int64_t age) {
      out.add_bullet(bullet_id(brood.side.tag(row).born),
                     looks_->of_bullet(brood.volley->gun, brood.is_friendly), point, degrees, age,
                     brood.is_harmless(row));
    };
    brood.each_tail_point(row, add);
    add(brood.side.position(row), brood.rotation(row), brood.age);
  });
}

std::size_t HostedStage::pack_bullets(std::span<sortie_texel> out) const {
  auto count = static_cast<std::size_t>(state().live_bullets());
  each_curved_laser(world_,
                    [&](const Brood& brood, std::uint32_t /*row*/) { count += brood.tail_points; });
  if (count > out.size()) return count;

  constexpr std::uint32_t kExactInFloat = 1 << 24;
  constexpr std::uint32_t kHarmless = 1, kTail = 2, kFlags = 4;
  const auto kinds = static_cast<std::uint32_t>(catalogue_->kinds.size());
  const std::uint32_t age_mask = std::bit_floor(std::max(kExactInFloat / kFlags / kinds, 1U)) - 1;
  each_bullet(world_, [=, next = out.data(), &looks = *looks_](const Brood& brood,
                                                               std::uint32_t row) mutable {
    const stage::BulletTag& tag = brood.side.tag(row);
    const std::uint32_t aged = (static_cast<std::uint32_t>(brood.age) & age_mask) * kinds;
    const std::uint32_t look = (aged + looks.of_bullet(tag.gun, brood.is_friendly)) * kFlags +
                               (brood.is_harmless(row) ? kHarmless : 0);
    const auto put = [&](Vec2d at, double degrees, std::uint32_t flags) {
      *next++ = {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(degrees),
                 static_cast<float>(look + flags)};
    };
    brood.each_tail_point(row, [&](Vec2d point, double degrees, std::int64_t /*age*/) {
      put(point, degrees, kTail);
    });
    put(brood.side.position(row), fit_for_float(tag.heading + brood.turned), 0);
  });
  return count;
}

void HostedStage::find_bullets(const stage::BulletFilter& filter, Columns& out) {
  world_.find_bullets(filter, sightings_);
  list_sightings(out);
}

void HostedStage::remove_bullets(const stage::BulletFilter& filter, Columns& out) {
  world_.remove_bullets(filter, sightings_);
  list_sightings(out);
}

void HostedStage::list_sightings(Columns& out) const {
  out.resize_for_bullets(0);
  for (const stage::BulletSighting& bullet : sightings_) {
    out.add_bullet(bullet_id(bullet.born), looks_->of_bullet(bullet.gun, bullet.is_friendly),
                   bullet.position, stage::shown_degrees(bullet.heading),
                   state().tick - world_.game().birth_tick(bullet.born), bullet.is_harmless);
  }
}

}  // namespace sortie::api
