// What a game can do to the player and the enemies, and the guns that it puts on its own bodies.
#include "runtime/stage/world.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::stage {

void add_muzzles(Model& model) {
  const auto entry = static_cast<std::uint32_t>(model.entries.size());
  model.entries.push_back(
      {.id = "muzzle", .enemy = static_cast<std::uint32_t>(model.enemies.size())});
  model.enemies.push_back({.id = -1});
  if (model.squadrons) model.squadrons->agent_of_entry.push_back(kNone);
  for (std::uint32_t gun = 0; gun < model.guns.size(); ++gun) {
    if (model.guns[gun].is_in_place) continue;
    // By the gun's id, so that another row in the table changes no random draw.
    model.mounts.push_back({.entry = entry,
                            .gun = gun,
                            .id_hash = hash_step(hash_text(model.entries[entry].id),
                                                 static_cast<std::uint64_t>(model.guns[gun].id))});
  }
}

std::optional<GunnerId> World::arm(std::uint32_t mount, Vec2d position, double angle) {
  if (model_->alone) {
    state_.clock.next_event = model_->events.size();
    remove({kAloneEntry});
  }
  const GunnerId id{model_->mounts[mount].entry, ++state_.copies};
  const Status status = guarded_step(failure_, state_.tick, [&, step = parts()] {
    spawn_gunner(step, id, position);
    state_.gunners.back().angle = angle;
    state_.gunners.back().is_muzzle = true;
    arm_mount(step, mount, static_cast<std::uint32_t>(state_.gunners.size() - 1));
  });
  return status == Status::ok ? std::optional(id) : std::nullopt;
}

void World::turn(GunnerId gunner, double angle) {
  state_.gunners[find_gunner(state_, gunner)].angle = angle;
}

void World::set_trigger(GunnerId gunner, bool is_held) {
  state_.gunners[find_gunner(state_, gunner)].triggered = is_held;
}

void World::damage(GunnerId enemy, double amount) {
  wound(parts(), state_.gunners[find_gunner(state_, enemy)], amount, kNone, kNone);
  remove_gone(parts());
}

}  // namespace sortie::stage
