// SortieWorld. Angles are radians here, as everywhere in Godot.
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <numbers>

#include "filters.hpp"
#include "multimesh.hpp"
#include "opening.hpp"
#include "texels.hpp"

namespace sortie::godot {
namespace {

constexpr const char* kWorldClass = "SortieWorld";
constexpr double kRadiansInDegree = std::numbers::pi / 180;

constexpr std::array kRoleNames{"agent", "player", "enemy", "bullet", "shot"};
constexpr std::array kShapeNames{"round", "needle", "ring"};
constexpr std::array kEventNames{"spawned",       "entered", "fired",       "hit",
                                 "destroyed",     "removed", "phase_began", "phase_ended",
                                 "state_changed", "grazed"};

/// From a position, a velocity and a rotation.
sortie_pose pose_from(Arguments given) {
  const Vector2 position = given[0].vector();
  const Vector2 velocity = given[1].vector();
  return {position.x, position.y, velocity.x, velocity.y, given[2].number() / kRadiansInDegree};
}

/// A packed array of `count` items, each of which is `item(index)`.
template <class Item, class Address, class Make>
Variant packed(Type type, Address address, std::size_t count, Make item) {
  Variant array = Variant::construct(type);
  if (count == 0) return array;
  array.call("resize", {count});
  auto* const items = static_cast<Item*>(address(array.native(), 0));
  for (std::size_t index = 0; index < count; ++index) items[index] = item(index);
  return array;
}

template <class Integer>
Variant packed_integers(const Integer* values, std::size_t count) {
  return packed<std::int64_t>(
      GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY, engine.packed_int64_array_operator_index,
      values == nullptr ? 0 : count,
      [&](std::size_t row) { return static_cast<std::int64_t>(values[row]); });
}

/// Empty for none.
Variant sprite_dictionary(const sortie_sprite* sprite) {
  if (sprite == nullptr) return Variant::dictionary({});
  return Variant::dictionary(
      {{"region",
        Variant::construct(kRect2, {sprite->x, sprite->y, sprite->width, sprite->height})},
       {"size", vector2(sprite->drawn_width, sprite->drawn_height)},
       {"frames", sprite->frames},
       {"frame_ticks", sprite->frame_ticks},
       {"turns", sprite->turns != 0}});
}

class World final : public Instance {
 public:
  ~World() override { sortie_close(handle_); }

  bool open(Arguments given) {
    hold(nullptr);
    const Opening opening(*this, given[0], given[1]);
    if (!opening.is_sound()) return false;
    hold(sortie_open(opening.path(), opening.options()));
    files_ = opening.files_read();
    return check(handle_ != nullptr);
  }

  Variant copy() {
    auto other = std::make_unique<World>();
    other->hold(sortie_copy(handle_));
    other->is_quiet = is_quiet;
    other->files_ = files_;
    return check(other->handle_ != nullptr) ? make_object(kWorldClass, std::move(other))
                                            : Variant();
  }

  [[nodiscard]] Variant files() const {
    Variant paths = Variant::construct(kStrings);
    for (const std::string& path : files_) paths.call("append", {path});
    return paths;
  }

  bool step() { return succeeds(sortie_step(handle_)); }

  std::string hash() {
    const std::uint64_t value = sortie_hash(handle_);
    if (!check(value != 0)) return {};
    std::array<char, 17> digits{};
    std::snprintf(digits.data(), digits.size(), "%016" PRIx64, value);
    return digits.data();
  }

  std::int64_t tick() { return info_or_zero().tick; }
  std::int64_t last_tick() { return info_or_zero().last_tick; }

  Variant info() {
    const sortie_info now = info_or_zero();
    const Variant field =
        Variant::construct(kRect2, {now.field_x, now.field_y, now.field_width, now.field_height});
    return Variant::dictionary({{"tick_rate", now.tick_rate},
                                {"field", field},
                                {"pixels_per_unit", now.pixels_per_unit},
                                {"y_up", now.y_up != 0},
                                {"player", now.player},
                                {"hits", now.hits},
                                {"score", now.score},
                                {"grazes", now.grazes},
                                {"graze_radius", now.graze_radius},
                                {"safe_ticks", now.safe_ticks}});
  }

  [[nodiscard]] Variant kinds() const {
    Variant all = Variant::construct(kArray);
    for (const sortie_kind* kind : kinds_) {
      const auto channel = [&](int shift) { return (kind->color >> shift & 255) / 255.0; };
      const Variant color =
          Variant::construct(GDEXTENSION_VARIANT_TYPE_COLOR, {channel(16), channel(8), channel(0)});
      all.call("append", {Variant::dictionary({{"name", kind->name},
                                               {"table_id", kind->table_id},
                                               {"radius", kind->radius},
                                               {"length", kind->length},
                                               {"role", kRoleNames.at(kind->role)},
                                               {"shape", kShapeNames.at(kind->shape)},
                                               {"color", color},
                                               {"gun", kind->gun},
                                               {"sprite", sprite_dictionary(kind->sprite)}})});
    }
    return all;
  }

  Variant agents() { return as_arrays(sortie_get_agents(handle_)); }
  Variant bullets() { return as_arrays(sortie_get_bullets(handle_)); }
  Variant tails() { return as_arrays(sortie_get_tails(handle_)); }
  Variant find_bullets(Arguments given) { return pick(sortie_find_bullets, given[0]); }
  Variant remove_bullets(Arguments given) { return pick(sortie_remove_bullets, given[0]); }

  std::size_t draw_agents(Arguments given) { return draw(sortie_get_agents(handle_), {}, given); }

  std::size_t draw_bullets(Arguments given) {
    const sortie_columns* const points = sortie_get_tails(handle_);
    return check(points != nullptr) ? draw(sortie_get_bullets(handle_), *points, given) : 0;
  }

  std::size_t pack_bullets(Arguments given) {
    if (!given[0].call("is_class", {"ImageTexture"}).boolean()) {
      refuse("this needs an ImageTexture");
      return 0;
    }
    const std::optional<std::size_t> count = texels_.write(handle_, given[0]);
    check(count.has_value());
    return count.value_or(0);
  }

  Variant events() {
    Variant all = Variant::construct(kArray);
    for (std::size_t index = 0, count = info_or_zero().event_count; index < count; ++index) {
      const sortie_event& event = *sortie_get_event(handle_, index);
      all.call("append", {Variant::dictionary({{"type", kEventNames.at(event.type)},
                                               {"id", event.id},
                                               {"kind", event.kind},
                                               {"name", event.name},
                                               {"state", event.state},
                                               {"position", vector2(event.x, event.y)},
                                               {"amount", event.amount},
                                               {"gun", event.gun}})});
    }
    return all;
  }

  // To ask after an agent that has gone is no mistake, so these two log nothing.
  sortie_id find(Arguments given) { return sortie_find(handle_, given[0].text().c_str()); }

  Variant agent(Arguments given) {
    const sortie_agent* const agent = sortie_get_agent(handle_, given[0].integer());
    if (agent == nullptr) return Variant::dictionary({});
    const sortie_pose& pose = agent->pose;
    return Variant::dictionary({{"name", agent->name},
                                {"state", agent->state},
                                {"kind", agent->kind},
                                {"position", vector2(pose.x, pose.y)},
                                {"velocity", vector2(pose.velocity_x, pose.velocity_y)},
                                {"rotation", pose.rotation * kRadiansInDegree},
                                {"durability", agent->durability}});
  }

  bool move(Arguments given) {
    const sortie_pose pose = pose_from(given.subspan(1));
    return succeeds(sortie_move(handle_, given[0].integer(), &pose));
  }

  bool set_value(Arguments given) {
    return succeeds(
        sortie_set_value(handle_, given[0].integer(), given[1].text().c_str(), given[2].number()));
  }

  sortie_id spawn(Arguments given) {
    const sortie_pose pose = pose_from(given.subspan(1));
    const sortie_id id = sortie_spawn(handle_, given[0].text().c_str(), &pose);
    check(id != 0);
    return id;
  }

  bool remove(Arguments given) { return succeeds(sortie_remove(handle_, given[0].integer())); }

  bool move_player(Arguments given) {
    return succeeds(sortie_move_player(handle_, given[0].number(), given[1].number()));
  }

  bool steer_player(Arguments given) {
    const Vector2i direction = given[0].cell();
    return succeeds(sortie_steer_player(handle_, direction.x, direction.y, given[1].boolean()));
  }

  bool hold_fire(Arguments given) {
    return succeeds(sortie_hold_fire(handle_, given[0].boolean()));
  }

  bool make_safe(Arguments given) {
    return succeeds(sortie_make_safe(handle_, given[0].integer()));
  }

  bool set_graze_radius(Arguments given) {
    return succeeds(sortie_set_graze_radius(handle_, given[0].number()));
  }

  bool damage(Arguments given) {
    return succeeds(sortie_damage(handle_, given[0].integer(), given[1].number()));
  }

  sortie_id arm(Arguments given) {
    const sortie_pose pose = pose_from(std::array<Variant, 3>{given[1], Vector2(), given[2]});
    const sortie_id id = sortie_arm(handle_, given[0].text().c_str(), &pose);
    check(id != 0);
    return id;
  }

  bool set_trigger(Arguments given) {
    return succeeds(sortie_set_trigger(handle_, given[0].integer(), given[1].boolean()));
  }

  bool set_walls(Arguments given) {
    const auto walls = walls_from(*this, given[0]);
    const std::optional<int> whose = walls ? whose_from(*this, given[1]) : std::nullopt;
    return walls && whose &&
           succeeds(sortie_set_walls(handle_, *whose, walls->data(), walls->size()));
  }

 private:
  bool succeeds(int status) { return check(status == SORTIE_OK); }

  Variant pick(decltype(&sortie_find_bullets) call, const Variant& dictionary) {
    const std::optional<Filter> filter = filter_from(*this, dictionary);
    const sortie_columns none{};
    return as_arrays(filter ? call(handle_, filter->whose, filter->zone ? &*filter->zone : nullptr,
                                   filter->gun.c_str())
                            : &none);
  }

  void hold(sortie_world* handle) {
    sortie_close(std::exchange(handle_, handle));
    kinds_.resize(handle == nullptr ? 0 : info_or_zero().kind_count);
    for (std::uint32_t kind = 0; kind < kinds_.size(); ++kind) {
      kinds_[kind] = sortie_get_kind(handle_, kind);
    }
    writer_.set_kinds(kinds_);
  }

  sortie_info info_or_zero() {
    const sortie_info* const info = sortie_get_info(handle_);
    return check(info != nullptr) ? *info : sortie_info();
  }

  Variant as_arrays(const sortie_columns* given) {
    const sortie_columns columns = check(given != nullptr) ? *given : sortie_columns();
    const Variant positions = packed<Vector2>(
        GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY, engine.packed_vector2_array_operator_index,
        columns.count, [&](std::size_t row) { return vector2(columns.x[row], columns.y[row]); });
    const Variant rotations = packed<float>(
        GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, engine.packed_float32_array_operator_index,
        columns.count, [&](std::size_t row) {
          return static_cast<float>(columns.rotation[row] * kRadiansInDegree);
        });
    return Variant::dictionary(
        {{"positions", positions},
         {"rotations", rotations},
         {"kinds", packed_integers(columns.kind, columns.count)},
         {"ids",
          packed_integers(columns.id != nullptr ? columns.id : columns.bullet_id, columns.count)},
         {"ages", packed_integers(columns.age, columns.count)},
         {"harmless", packed_integers(columns.harmless, columns.count)}});
  }

  std::size_t draw(const sortie_columns* columns, const sortie_columns& tails, Arguments given) {
    if (!check(columns != nullptr)) return 0;
    const Variant& multimesh = given[0];
    if (!multimesh.call("is_class", {"MultiMesh"}).boolean() ||
        multimesh.at("transform_format").integer() != /* TRANSFORM_2D */ 0) {
      refuse("this needs a MultiMesh whose transform_format is TRANSFORM_2D");
      return 0;
    }
    return writer_.write(*columns, tails, given[1].integer(), multimesh);
  }

  sortie_world* handle_ = nullptr;
  std::vector<const sortie_kind*> kinds_;
  std::set<std::string> files_;
  MultiMeshWriter writer_;
  TexelWriter texels_;
};

}  // namespace

Class world_class() {
  const Parameter id{"id", kInt};
  const Parameter name{"name", kString};
  const Parameter position{"position", kVector2};
  const Parameter velocity{"velocity", kVector2, Vector2()};
  const Parameter rotation{"rotation", kFloat, 0.0};
  const Parameter filter{"filter", kDictionary, Variant::dictionary({})};
  const std::vector<Parameter> drawing{{"multimesh", kObject, {}, "MultiMesh"}, {"kind", kInt, -1}};
  return {kWorldClass,
          []() -> std::unique_ptr<Instance> { return std::make_unique<World>(); },
          {{"open",
            kBool,
            {{"path", kString}, {"options", kDictionary, Variant::dictionary({})}},
            on<World>(&World::open)},
           {"copy", kObject, {}, on<World>(&World::copy)},
           {"files", kStrings, {}, on<World>(&World::files)},
           {"step", kBool, {}, on<World>(&World::step)},
           {"hash", kString, {}, on<World>(&World::hash)},
           {"tick", kInt, {}, on<World>(&World::tick)},
           {"last_tick", kInt, {}, on<World>(&World::last_tick)},
           {"info", kDictionary, {}, on<World>(&World::info)},
           {"kinds", kArray, {}, on<World>(&World::kinds)},
           {"agents", kDictionary, {}, on<World>(&World::agents)},
           {"bullets", kDictionary, {}, on<World>(&World::bullets)},
           {"tails", kDictionary, {}, on<World>(&World::tails)},
           {"find_bullets", kDictionary, {filter}, on<World>(&World::find_bullets)},
           {"remove_bullets", kDictionary, {filter}, on<World>(&World::remove_bullets)},
           {"set_walls",
            kBool,
            {{"walls", kArray}, {"role", kString, "any"}},
            on<World>(&World::set_walls)},
           {"damage", kBool, {id, {"amount", kFloat}}, on<World>(&World::damage)},
           {"arm",
            kInt,
            {{"gun", kString}, position, {"rotation", kFloat, std::numbers::pi / 2}},
            on<World>(&World::arm)},
           {"set_trigger", kBool, {id, {"held", kBool}}, on<World>(&World::set_trigger)},
           {"make_safe", kBool, {{"ticks", kInt}}, on<World>(&World::make_safe)},
           {"set_graze_radius", kBool, {{"radius", kFloat}}, on<World>(&World::set_graze_radius)},
           {"pack_bullets",
            kInt,
            {{"texture", kObject, {}, "ImageTexture"}},
            on<World>(&World::pack_bullets)},
           {"draw_agents", kInt, drawing, on<World>(&World::draw_agents)},
           {"draw_bullets", kInt, drawing, on<World>(&World::draw_bullets)},
           {"events", kArray, {}, on<World>(&World::events)},
           {"find", kInt, {name}, on<World>(&World::find)},
           {"agent", kDictionary, {id}, on<World>(&World::agent)},
           {"move", kBool, {id, position, velocity, rotation}, on<World>(&World::move)},
           {"set_value", kBool, {id, name, {"value", kFloat}}, on<World>(&World::set_value)},
           {"spawn",
            kInt,
            {{"entry", kString}, position, velocity, rotation},
            on<World>(&World::spawn)},
           {"remove", kBool, {id}, on<World>(&World::remove)},
           {"move_player", kBool, {{"x", kFloat}, {"y", kFloat}}, on<World>(&World::move_player)},
           {"steer_player",
            kBool,
            {{"direction", kVector2i}, {"focus", kBool, false}},
            on<World>(&World::steer_player)},
           {"hold_fire", kBool, {{"hold", kBool}}, on<World>(&World::hold_fire)}}};
}

}  // namespace sortie::godot
