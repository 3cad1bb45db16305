#include "trace/stage/frames.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "runtime/math/trig.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::stage {

Frame FrameBuilder::frame(const World& world, const LookTable& looks, FrameParts parts) {
  model_ = &world.model();
  looks_ = &looks;
  const State& state = world.state();
  const auto gunners = std::span(state.gunners).first(model_->alone ? 0 : state.gunners.size());
  const std::size_t rows = gunners.size() + state.live_bullets();
  columns_.resize(rows);
  names_.resize(rows);
  columns_.harmless.clear();
  columns_.marks.clear();
  marks_tails_ = parts.marks;
  row_ = 0;

  std::uint32_t hostile = 0;
  std::uint32_t friendly = 0;
  const auto put_bullets_before = [&](std::uint64_t born) {
    const Side& shots = state.friendly;
    for (; friendly < shots.rows() && shots.tag(friendly).born < born; ++friendly) {
      put_run(state.hostile, hostile, shots.tag(friendly).born);
      put_bullet(shots, friendly);
    }
    put_run(state.hostile, hostile, born);
  };
  for (const Gunner& gunner : gunners) {
    put_bullets_before(gunner.born);
    put(hash_text(model_->entries[gunner.entry].id), {gunner.entry}, gunner.position,
        gunner.velocity, gunner.angle, looks.of_entry[gunner.entry]);
  }
  put_bullets_before(state.created);

  std::ranges::sort(columns_.harmless);
  if (parts.marks) add_marks(state);
  return columns_.view(state.tick, *this);
}

void FrameBuilder::append_id(std::size_t row, std::string& out) const {
  const Name name = names_[row];
  if (name.number == 0) {
    out += model_->entries[name.owner].id;
    return;
  }
  if (!model_->alone) out += looks_->bullet_prefixes[name.owner];
  std::array<char, 20> digits{};
  out.append(digits.data(),
             std::to_chars(digits.data(), digits.data() + digits.size(), name.number).ptr);
}

inline void FrameBuilder::put(std::uint64_t key, Name name, Vec2d position, Vec2d velocity,
                              double angle, std::uint32_t look) {
  columns_.key[row_] = key;
  columns_.x[row_] = position.x;
  columns_.y[row_] = position.y;
  columns_.vx[row_] = velocity.x;
  columns_.vy[row_] = velocity.y;
  columns_.rotation[row_] = shown_degrees(angle);
  columns_.look[row_] = look;
  names_[row_++] = name;
}

inline void FrameBuilder::put_bullet(const Side& side, std::uint32_t row) {
  if (!side.is_live(row)) return;
  const BulletTag& tag = side.tag(row);
  put(hash_step(model_->mounts[tag.mount].id_hash, tag.number), {tag.mount, tag.number},
      side.position(row), side.velocity(row),
      tag.has_flight ? side.heading(*model_, row) : tag.heading,
      looks_->of_bullet(tag.gun, model_->mounts[tag.mount].entry == kPlayerEntry));
  if (!tag.has_flight) return;
  if (side.is_harmless(*model_, row)) columns_.harmless.push_back(columns_.key[row_ - 1]);
  const Gun& gun = model_->guns[tag.gun];
  if (!marks_tails_ || gun.tail_ticks == 0) return;
  side.each_tail_piece(
      gun, side.flights.volley_of(row), row, 0, gun.tail_ticks, [&](Vec2d newer, Vec2d older) {
        columns_.marks.push_back({Mark::Type::tail, newer, older - newer, row_ - 1});
      });
}

inline void FrameBuilder::put_run(const Side& side, std::uint32_t& row, std::uint64_t before) {
  for (; row < side.rows() && side.tag(row).born < before; ++row) put_bullet(side, row);
}

void FrameBuilder::add_marks(const State& state) {
  std::vector<Mark>& marks = columns_.marks;
  for (const Gunner& joint : state.gunners) {
    if (joint.parent == kNone) continue;
    const Vec2d root = state.gunners[joint.parent].position;
    marks.push_back({Mark::Type::joint, root, joint.position - root});
  }
  const auto mark_gun = [&](std::uint32_t mount, const Gunner& owner, Vec2d drift) {
    marks.push_back({Mark::Type::gun, gun_position(model_->mounts[mount], owner) + drift,
                     unit_at_degrees(owner.angle)});
  };
  for (const ArmedGun& gun : state.guns) mark_gun(gun.mount, state.gunners[gun.owner], {});
  for (const Emitter& gun : state.emitters) {
    mark_gun(gun.mount, state.gunners[gun.owner], gun.drift);
  }
  if (model_->alone) marks.push_back({Mark::Type::player, state.gunners.front().position});
}

}  // namespace sortie::stage
