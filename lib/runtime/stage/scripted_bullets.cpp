#include "runtime/math/trig.hpp"
#include "runtime/stage/step.hpp"

namespace sortie::stage {
namespace {

using bulletml::Fate;
using bulletml::kNoScript;

/// The player's own patterns have nobody to aim at, so they aim the way that the player faces.
Vec2d aim_point(const Step& step, bool friendly, Vec2d from) {
  const Gunner& player = step.player();
  return friendly ? from + unit_at_degrees(player.angle) : player.position;
}

std::int64_t room_left(const State& state) { return limits::kLiveThings - state.live_bullets(); }

void add_births(const Step& step, std::uint32_t mount, std::uint32_t copy, Vec2d at) {
  std::vector<bulletml::Birth>& births = step.scratch.births;
  admit_bullets(step, mount, copy, at, std::ssize(births));
  Side& side = step.side_of(mount);
  for (const bulletml::Birth& birth : births) {
    const bool scripted = birth.script != kNoScript;
    if (scripted) side.scripted.push_back({side.rows(), birth.script});
    side.add(at, birth.velocity,
             {.born = step.state.created++,
              .number = ++step.state.fired[mount],
              .gun = step.model.mounts[mount].gun,
              .heading = birth.angle,
              .mount = mount,
              .depends_on_player = birth.depends_on_player,
              .scripted = scripted});
  }
  births.clear();
}

void run_emitter(const Step& step, Emitter& emitter) {
  const Gunner& owner = step.state.gunners[emitter.owner];
  if (emitter.script == kNoScript || !step.is_triggered(owner)) return;
  const Vec2d at = gun_position(step.model.mounts[emitter.mount], owner) + emitter.drift;
  const bulletml::Course course = step.state.scripts.step(
      emitter.script,
      {.tick = emitter.age++,
       .at = at,
       .target = aim_point(step, owner.entry == kPlayerEntry, at),
       .room = room_left(step.state),
       .depends_on_player = step.model.entries[owner.entry].depends_on_player},
      step.scratch.births);
  emitter.drift += course.velocity;
  if (course.fate != Fate::running) emitter.script = kNoScript;
  if (!step.scratch.births.empty()) add_births(step, emitter.mount, owner.copy, at);
}

/// Of the first `count` scripted bullets, glides those that can and lists those due a whole step.
void glide_bullets(const Step& step, Side& side, std::size_t count,
                   std::vector<std::uint32_t>& due) {
  const auto tick = static_cast<std::int32_t>(step.state.tick);
  due.clear();
  const auto [vx, vy] = side.velocities();
  BulletTag* const tags = &side.tag(0);
  const std::span<ScriptedBullet> bullets = std::span(side.scripted).first(count);
  for (ScriptedBullet& bullet : bullets) {
    const std::uint32_t row = bullet.row;
    if (tick < bullet.glide.until) {
      const Vec2d velocity = bullet.glide.next();
      vx[row] = velocity.x;
      vy[row] = velocity.y;
      tags[row].heading += bullet.glide.angle_step;
    } else if (tick >= bullet.wake && side.is_live(row)) {
      step.state.scripts.prefetch(bullet.script);
      due.push_back(static_cast<std::uint32_t>(&bullet - bullets.data()));
    }
  }
}

/// Runs the scripts of the first `count` scripted bullets, which are those born before this step.
void run_bullets(const Step& step, Side& side, SideScratch& scratch, std::size_t count) {
  const auto tick = static_cast<std::int32_t>(step.state.tick);
  const bool friendly = &side == &step.state.friendly;
  std::vector<std::uint32_t>& due = step.scratch.indices;
  glide_bullets(step, side, count, due);
  for (const std::uint32_t i : due) step.state.scripts.prefetch_stack(side.scripted[i].script);
  for (const std::uint32_t i : due) {
    ScriptedBullet& bullet = side.scripted[i];
    const Vec2d at = side.position(bullet.row);
    const bulletml::Course course = step.state.scripts.step(
        bullet.script, {tick, at, aim_point(step, friendly, at), room_left(step.state)},
        step.scratch.births);
    side.set_velocity(bullet.row, course.velocity);
    bullet.wake = course.wake;
    BulletTag& tag = side.tag(bullet.row);
    tag.heading = course.angle;
    tag.depends_on_player = tag.depends_on_player || course.depends_on_player;
    if (course.fate != Fate::running) {
      bullet.script = kNoScript;
      bullet.wake = INT32_MAX;
      tag.scripted = false;
      if (course.fate == Fate::vanished) scratch.vanished.push_back(bullet.row);
    } else if (course.wake == tick + 1) {
      bullet.glide = step.state.scripts.glide(bullet.script, tick);
    }
    // Last, since it may move what `bullet` and `tag` refer to.
    if (!step.scratch.births.empty()) add_births(step, tag.mount, 0, at);
  }
}

}  // namespace

void start_emitter(const Step& step, std::uint32_t mount, std::uint32_t owner) {
  const Field& field = step.model.field;
  const double pixel = 1 / field.pixels_per_unit;
  const bulletml::Launch launch{
      .program = step.model.gun_of(mount).pattern.get(),
      .random = gun_stream(step.model, mount, step.state.gunners[owner].copy),
      .angle = step.state.gunners[owner].angle,
      .scale = {pixel, field.y_up ? -pixel : pixel}};
  step.state.emitters.push_back({mount, owner, step.state.scripts.start(launch)});
}

void run_scripts(const Step& step) {
  State& state = step.state;
  const std::size_t hostile = state.hostile.scripted.size();
  const std::size_t friendly = state.friendly.scripted.size();
  if (state.emitters.empty() && hostile + friendly == 0) return;
  // A tick may have the share of the work that keeps a run of this many ticks within the limit.
  constexpr std::int64_t kShareOfWork = 2000;
  state.scripts.allow_commands(
      std::max(std::min(step.model.max_work, step.options.max_work) / kShareOfWork,
               2 * bulletml::kCommandsPerFrame));
  for (Emitter& emitter : state.emitters) run_emitter(step, emitter);
  if (hostile > 0) run_bullets(step, state.hostile, step.scratch.hostile, hostile);
  if (friendly > 0) run_bullets(step, state.friendly, step.scratch.friendly, friendly);
  step.spend(state.scripts.commands_run(), "BulletML commands", step.model.where);
}

void release_scripts(const Step& step, Side& side) {
  std::erase_if(side.scripted, [&](const ScriptedBullet& bullet) {
    if (bullet.script != kNoScript && side.is_live(bullet.row)) return false;
    step.state.scripts.release(bullet.script);
    return true;
  });
}

}  // namespace sortie::stage
