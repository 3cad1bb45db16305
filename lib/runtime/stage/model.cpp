#include "runtime/stage/model.hpp"

#include <set>

#include "sortie/core/hash.hpp"

namespace sortie::stage {

std::vector<std::uint32_t> family_of(std::span<const Gun> guns, std::uint32_t gun) {
  std::vector<std::uint32_t> family{gun};
  if (!guns[gun].has_offspring()) return family;
  std::set<std::uint32_t> seen{gun, kNone};
  for (std::size_t next = 0; next < family.size(); ++next) {
    for (const std::uint32_t each : {guns[family[next]].child, guns[family[next]].trail}) {
      if (seen.insert(each).second) family.push_back(each);
    }
  }
  return family;
}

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
