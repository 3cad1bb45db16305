#include "analysis/dodge/sweeps.hpp"

namespace sortie::dodge {

std::span<const Sweep> Rollout::step(Vec2d player_to) {
  std::swap(before_, now_);
  world_.step(player_to);
  world_.hazards(now_);

  sweeps_.clear();
  for (const stage::Hazard& bullet : now_) {
    sweeps_.push_back({bullet.newborn ? bullet.position : bullet.position - bullet.velocity,
                       bullet.position, bullet.radius, bullet.newborn, !bullet.depends_on_player});
  }
  // A bullet that went in this step could still hit on its way out. Both lists are in order of
  // birth, so it is one with no successor. Its last move is known, unless a script had a say.
  auto next = now_.begin();
  for (const stage::Hazard& bullet : before_) {
    if (next != now_.end() && !next->newborn &&
        bullet.position + next->velocity == next->position) {
      ++next;
      continue;
    }
    sweeps_.push_back({bullet.position, bullet.position + (bullet.velocity + bullet.acceleration),
                       bullet.radius, false, !bullet.depends_on_player && !bullet.scripted});
  }
  return sweeps_;
}

}  // namespace sortie::dodge
