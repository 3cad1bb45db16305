// SortieAutotiler.
#include <algorithm>

#include "opening.hpp"

namespace sortie::godot {
namespace {

class Autotiler final : public Instance {
 public:
  ~Autotiler() override { sortie_autotiler_close(handle_); }

  bool open(Arguments given) {
    sortie_autotiler_close(std::exchange(handle_, nullptr));
    const Opening opening(*this, given[0], given[2]);
    if (!opening.is_sound()) return false;
    const std::uint64_t terrain = std::min<std::uint64_t>(given[1].integer(), UINT32_MAX);
    handle_ = sortie_autotiler_open(opening.path(), terrain, opening.options());
    return check(handle_ != nullptr);
  }

  Variant terrain() {
    const sortie_terrain* const terrain = sortie_autotiler_get_terrain(handle_);
    if (!check(terrain != nullptr)) return Variant::dictionary({});
    return Variant::dictionary({{"physical_layer", terrain->physical_layer},
                                {"visual_layer", terrain->visual_layer},
                                {"offset", terrain->offset},
                                {"source_id", terrain->source_id},
                                {"terrain_count", terrain->terrain_count}});
  }

  bool is_solid(Arguments given) {
    const auto source = static_cast<std::int32_t>(given[0].integer());
    const Vector2i atlas = given[1].cell();
    int solid = 0;
    check(sortie_autotiler_test_solid(handle_, source, atlas.x, atlas.y, &solid) == SORTIE_OK);
    return solid != 0;
  }

  Variant place(Arguments given) { return edit(sortie_autotiler_place, given[0].cell()); }
  Variant erase(Arguments given) { return edit(sortie_autotiler_erase, given[0].cell()); }

 private:
  Variant edit(decltype(sortie_autotiler_place) change, Vector2i cell) {
    Variant all = Variant::construct(kArray);
    const sortie_tile_changes* const changes = change(handle_, cell.x, cell.y);
    if (!check(changes != nullptr)) return all;
    for (std::size_t row = 0; row < changes->count; ++row) {
      const Vector2i atlas{changes->atlas_x[row], changes->atlas_y[row]};
      all.call("append", {Variant::dictionary({{"cell", Vector2i{changes->x[row], changes->y[row]}},
                                               {"atlas_coords", atlas},
                                               {"alternative", changes->alternative[row]}})});
    }
    return all;
  }

  sortie_autotiler* handle_ = nullptr;
};

}  // namespace

Class autotiler_class() {
  const Parameter cell{"cell", kVector2i};
  const Parameter options{"options", kDictionary, Variant::dictionary({})};
  return {"SortieAutotiler",
          []() -> std::unique_ptr<Instance> { return std::make_unique<Autotiler>(); },
          {{"open",
            kBool,
            {{"path", kString}, {"terrain", kInt, 0}, options},
            on<Autotiler>(&Autotiler::open)},
           {"terrain", kDictionary, {}, on<Autotiler>(&Autotiler::terrain)},
           {"is_solid",
            kBool,
            {{"source_id", kInt}, {"atlas_coords", kVector2i}},
            on<Autotiler>(&Autotiler::is_solid)},
           {"place", kArray, {cell}, on<Autotiler>(&Autotiler::place)},
           {"erase", kArray, {cell}, on<Autotiler>(&Autotiler::erase)}}};
}

}  // namespace sortie::godot
