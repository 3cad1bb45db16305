#include "runtime/math/trig.hpp"
#include "runtime/scene/behaviours/component_type.hpp"

namespace sortie::scene {

namespace {

void make_formation(const ComponentDef& def, Component& component) {
  constexpr double kLoneRingSize = 8;
  const ComponentFields& fields = def.fields;
  component.formation = std::make_shared<Formation>(Formation{
      .shape = static_cast<Shape>(fields.choice("formation_type")),
      .index = fields.integer("formation_index"),
      .counts_up = !def.has_own_index,
      .spacing = fields.number("spacing"),
      .follow_distance = fields.number("follow_distance"),
      .columns = fields.integer("columns"),
      .ring_size = static_cast<std::int64_t>(
          fields.number_or("ring_size", def.block.is_counted ? def.block.size() : kLoneRingSize)),
      .slots = fields.polyline("slots"),
      .share = static_cast<float>(std::min(fields.number("move_speed") * def.model.dt, 1.0)),
      .snap_distance = fields.number("max_distance_before_snap"),
      .uses_leader_rotation = fields.boolean("use_leader_rotation"),
      .faces_leader_direction = fields.boolean("face_leader_direction"),
      .avoids_walls = fields.boolean("avoid_walls")});
}

}  // namespace

Vec2 Formation::offset_of(std::uint32_t member) const {
  const std::int64_t place = index_of(member);
  const std::int64_t pair = (place + 1) / 2;
  std::int64_t row = 0;
  double across = 0;
  switch (shape) {
    case Shape::wedge:
      row = pair;
      [[fallthrough]];
    case Shape::horizontal_line:
      across = static_cast<double>(place % 2 == 1 ? pair : -pair);
      break;
    case Shape::triangle: {
      row = static_cast<std::int64_t>((std::sqrt(8.0 * place + 1) - 1) / 2);
      const std::int64_t in_row = place - row * (row + 1) / 2;
      across = in_row - row * 0.5;
      break;
    }
    case Shape::column:
      row = place;
      break;
    case Shape::grid:
      row = place / columns;
      across = place % columns - (columns - 1) * 0.5;
      break;
    case Shape::circle:
      row = place / ring_size;
      return narrow(unit_at_degrees(180 - 360.0 * (place % ring_size) / ring_size) *
                    (follow_distance + row * spacing));
    case Shape::custom:
      return place < std::ssize(*slots) ? narrow((*slots)[place]) : Vec2{};
  }
  return narrow({-(follow_distance + row * spacing), across * spacing});
}

std::vector<ComponentType> formation_types() {
  return {{"formation", Drive::formation, make_formation}};
}

}  // namespace sortie::scene
