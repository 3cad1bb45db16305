#include "runtime/bullets/model.hpp"

#include "sortie/core/hash.hpp"

namespace sortie::stage {

void add_spawn(Model& model, std::int64_t tick, std::uint32_t entry) {
  model.entries[entry].spawn_event = static_cast<std::uint32_t>(model.events.size());
  model.events.push_back({.tick = tick, .type = QueueEvent::Type::spawn, .entry = entry});
}

Mount& add_mount(Model& model, std::int64_t tick, std::uint32_t entry, std::uint32_t gun,
                 std::uint32_t order) {
  model.events.push_back({.tick = tick,
                          .type = QueueEvent::Type::arm,
                          .entry = entry,
                          .mount = static_cast<std::uint32_t>(model.mounts.size())});
  return model.mounts.emplace_back(
      Mount{.entry = entry,
            .gun = gun,
            .order = order,
            .id_hash = hash_step(hash_text(model.entries[entry].id), order)});
}

}  // namespace sortie::stage
