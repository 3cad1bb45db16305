// A stage's bullets, in the forms that a game reads them in.
#include <algorithm>

#include "api/hosted_stage.hpp"

namespace sortie::api {
namespace {

/// Rows that were born in one tick: one volley, or else bullets that have no flight.
struct BulletRun {
  const stage::Side& side;
  bool is_friendly = false;
  std::uint32_t first = 0, end = 0;
  std::int64_t age = 0;
  const stage::Volley* volley = nullptr;
  double turned = 0;  ///< Degrees to add to the heading in a bullet's tag.
  bool may_warn = false;

  [[nodiscard]] double rotation(std::uint32_t row) const {
    return stage::shown_degrees(side.tag(row).heading + turned);
  }
  [[nodiscard]] bool is_harmless(const stage::Model& model, std::uint32_t row) const {
    return may_warn && side.is_harmless(model, row);
  }
};

/// The first row after `row` that was born no earlier than `born`, or else `end`.
std::uint32_t end_of_tick(const stage::Side& side, std::uint32_t row, std::uint32_t end,
                          std::uint64_t born) {
  const auto tags = side.tags().subspan(row, end - row);
  return row +
         static_cast<std::uint32_t>(
             std::ranges::lower_bound(tags, born, {}, &stage::BulletTag::born) - tags.begin());
}

/// Visits the player's runs and then the enemies', each in order of birth. Some rows may be empty.
template <class Visit>
void each_run(const stage::World& world, Visit visit) {
  const std::vector<stage::BirthTick>& births = world.game().births;
  for (const bool is_friendly : {true, false}) {
    const stage::Side& side = is_friendly ? world.state().friendly : world.state().hostile;
    auto volley = side.flights.volleys.begin();
    auto later = births.begin();  // The first tick after that of the run.
    for (std::uint32_t row = 0; row < side.rows();) {
      while (later != births.end() && later->first_born <= side.tag(row).born) ++later;
      BulletRun run{side, is_friendly, row, side.rows(), world.tick() - (later - 1)->tick};
      if (volley != side.flights.volleys.end() && volley->first_row == row) {
        const stage::Gun& gun = world.model().guns[volley->gun];
        run.end = row + volley->count;
        run.turned = gun.turn_speed * volley->age;
        run.may_warn = gun.warn_ticks > 0 || gun.varies(stage::Slot::warn_ticks);
        run.volley = &*volley++;
      } else {
        if (volley != side.flights.volleys.end()) run.end = volley->first_row;
        if (later != births.end()) run.end = end_of_tick(side, row, run.end, later->first_born);
      }
      visit(run);
      row = run.end;
    }
  }
}

/// Calls `visit(run, row)` for each live curved laser.
template <class Visit>
void each_curved_laser(const stage::World& world, Visit visit) {
  if (world.state().hostile.flights.kept.empty() && world.state().friendly.flights.kept.empty())
    return;
  each_run(world, [&](const BulletRun& run) {
    if (run.volley == nullptr || world.model().guns[run.volley->gun].tail_ticks == 0) return;
    for (std::uint32_t row = run.first; row < run.end; ++row) {
      if (run.side.is_live(row)) visit(run, row);
    }
  });
}

/// Calls `visit(point, degrees that the laser left it by, its age there)` from the end of a tail
/// up to its head, which is left out.
template <class Visit>
void each_tail_point(const stage::Model& model, const BulletRun& run, std::uint32_t row,
                     Visit visit) {
  const stage::Gun& gun = model.guns[run.volley->gun];
  for (std::int64_t back = std::min(gun.tail_ticks, run.age); back > 0; --back) {
    run.side.each_tail_piece(gun, *run.volley, row, back - 1, back, [&](Vec2d newer, Vec2d older) {
      visit(older, degrees_of(newer - older), run.age - back);
    });
  }
}

constexpr std::uint64_t bullet_id(std::uint64_t born) { return born + 1; }

}  // namespace

void HostedStage::list_bullets(Columns& out) const {
  out.resize_for_bullets(static_cast<std::size_t>(state().live_bullets()));
  // Plain pointers, since a store of a byte would make the compiler load each vector's again.
  each_run(world_,
           [&, at = std::size_t{0}, x = out.x.data(), y = out.y.data(),
            rotation = out.rotation.data(), kind = out.kind.data(), harmless = out.harmless.data(),
            id = out.bullet_id.data(), age = out.age.data()](const BulletRun run) mutable {
             for (std::uint32_t row = run.first; row < run.end; ++row) {
               if (!run.side.is_live(row)) continue;
               x[at] = run.side.position(row).x;
               y[at] = run.side.position(row).y;
               rotation[at] = run.rotation(row);
               kind[at] = looks_->of_bullet(run.side.tag(row).gun, run.is_friendly);
               id[at] = bullet_id(run.side.tag(row).born);
               age[at] = static_cast<std::int32_t>(run.age);
               harmless[at++] = run.is_harmless(model(), row) ? 1 : 0;
             }
           });
}

void HostedStage::list_tails(Columns& out) const {
  out.resize_for_bullets(0);
  each_curved_laser(world_, [&](const BulletRun& run, std::uint32_t row) {
    const auto add = [&](Vec2d point, double degrees, std::int64_t age) {
      out.add_bullet(bullet_id(run.side.tag(row).born),
                     looks_->of_bullet(run.volley->gun, run.is_friendly), point, degrees, age,
                     run.is_harmless(model(), row));
    };
    each_tail_point(model(), run, row, add);
    add(run.side.position(row), run.rotation(row), run.age);
  });
}

std::size_t HostedStage::pack_bullets(std::span<sortie_texel> out) const {
  auto count = static_cast<std::size_t>(state().live_bullets());
  each_curved_laser(world_, [&](const BulletRun& run, std::uint32_t /*row*/) {
    count += std::min(model().guns[run.volley->gun].tail_ticks, run.age);
  });
  if (count > out.size()) return count;

  constexpr std::int64_t kExactInFloat = 1 << 24;
  constexpr std::int32_t kHarmless = 1, kTail = 2, kFlags = 4;
  const auto kinds = static_cast<std::int32_t>(catalogue_->kinds.size());
  const std::int64_t ages = std::max<std::int64_t>(kExactInFloat / kFlags / kinds, 1);
  sortie_texel* next = out.data();
  each_run(world_, [&](const BulletRun run) {
    const auto aged = static_cast<std::int32_t>(run.age % ages) * kinds;
    const auto texel = [&, looks = &looks_->of_gun[run.is_friendly ? 1 : 0]](
                           std::uint32_t row, Vec2d at, double degrees, std::int32_t flags) {
      const auto kind = static_cast<std::int32_t>(looks[2 * std::size_t{run.side.tag(row).gun}]);
      return sortie_texel{static_cast<float>(at.x), static_cast<float>(at.y),
                          static_cast<float>(degrees),
                          static_cast<float>((aged + kind) * kFlags + flags)};
    };
    const bool has_tail = run.volley != nullptr && model().guns[run.volley->gun].tail_ticks > 0;
    if (!has_tail && !run.may_warn) {
      sortie_texel* at = next;
      for (std::uint32_t row = run.first; row < run.end; ++row) {
        if (run.side.is_live(row))
          *at++ = texel(row, run.side.position(row), run.side.tag(row).heading + run.turned, 0);
      }
      next = at;
      return;
    }
    for (std::uint32_t row = run.first; row < run.end; ++row) {
      if (!run.side.is_live(row)) continue;
      const std::int32_t flags = run.is_harmless(model(), row) ? kHarmless : 0;
      each_tail_point(model(), run, row, [&](Vec2d point, double degrees, std::int64_t /*age*/) {
        *next++ = texel(row, point, degrees, flags + kTail);
      });
      *next++ = texel(row, run.side.position(row), run.rotation(row), flags);
    }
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
