#include <fmt/core.h>

#include <array>

#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/component_type.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::scene {

namespace {

constexpr std::array<std::string_view, 7> kShapeNames{
    "horizontal_line", "triangle", "column", "wedge", "circle", "grid", "custom"};
constexpr std::int64_t kLoneRingSize = 8;

void check_slots(const Reading& reading, const Formation& formation) {
  const Block& block = reading.block;
  const std::int64_t last = formation.index_of(reading.last_member);
  if (formation.shape == Shape::custom && last >= std::ssize(formation.slots)) {
    return reading.report(
        code::kMissingSlot, reading.fields.given("slots") ? "slots" : "formation_type",
        fmt::format("{} needs slot {}, but the formation has {}",
                    in_quotes(reading.model.id_of(block.agents.first + reading.last_member)), last,
                    counted(std::ssize(formation.slots), "slot")));
  }
  if (formation.share == 1) return;  // It would be on its slot at once anyway.
  for (std::uint32_t member = reading.first_member; member <= reading.last_member; ++member) {
    const double distance = length(formation.offset_of(member));
    if (distance <= formation.snap_distance) continue;
    return reading.report(
        code::kSlotBeyondSnap, "formation_index",
        fmt::format("the slot of {} is {:.1f} px from its leader, so it teleports on every tick",
                    in_quotes(reading.model.id_of(block.agents.first + member)), distance),
        fmt::format("max_distance_before_snap is {:g}", formation.snap_distance));
  }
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
      return place < std::ssize(slots) ? slots[place] : Vec2{};
  }
  return narrow({-(follow_distance + row * spacing), across * spacing});
}

void load_formation(const Reading& reading, Component& component) {
  const NodeFields& fields = reading.fields;
  const std::int64_t index = fields["formation_index"].integer();
  const Formation formation{
      .shape = fields["formation_type"].choice(kShapeNames, Shape::horizontal_line),
      .index = index,
      .counts_up = !reading.has_own_index,
      .spacing = fields.number("spacing"),
      .follow_distance = fields.number("follow_distance"),
      .columns = fields["columns"].integer(),
      .ring_size = fields["ring_size"].integer(reading.block.is_counted ? reading.block.size()
                                                                        : kLoneRingSize),
      .slots = fields.points("slots"),
      .share = static_cast<float>(std::min(fields.number("move_speed") * reading.model.dt, 1.0)),
      .snap_distance = fields.number("max_distance_before_snap"),
      .uses_leader_rotation = fields.boolean("use_leader_rotation"),
      .faces_leader_direction = fields.boolean("face_leader_direction")};
  check_slots(reading, formation);
  component.formation = std::make_shared<Formation>(formation);
}

}  // namespace sortie::scene
