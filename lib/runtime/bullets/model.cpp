#include "runtime/bullets/model.hpp"

#include "sortie/core/hash.hpp"

namespace sortie::stage {

Mount& add_mount(Model& model, std::int64_t tick, std::uint32_t entry, std::uint32_t gun,
                 std::uint32_t order) {
  model.events.push_back({.tick = tick,
                          .type = Event::Type::arm,
                          .entry = entry,
                          .mount = static_cast<std::uint32_t>(model.mounts.size())});
  return model.mounts.emplace_back(
      Mount{.entry = entry,
            .gun = gun,
            .order = order,
            .id_hash = hash_step(hash_text(model.entries[entry].id), order)});
}

}  // namespace sortie::stage
