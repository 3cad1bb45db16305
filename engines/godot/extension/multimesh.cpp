#include "multimesh.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

namespace sortie::godot {

constexpr float kLaserShape = 3;

void MultiMeshWriter::set_kinds(std::span<const sortie_kind* const> kinds) {
  constexpr float kNeedleStretch = 2;
  stamps_.clear();
  for (const sortie_kind* kind : kinds) {
    Stamp& stamp = stamps_.emplace_back();
    const bool is_laser = kind->length > 0;
    const bool is_needle = kind->shape == SORTIE_SHAPE_NEEDLE && !is_laser;
    const bool is_bullet = kind->role == SORTIE_ROLE_BULLET || kind->role == SORTIE_ROLE_SHOT;
    if (kind->radius > 0) stamp.width = static_cast<float>(2 * kind->radius);
    stamp.length =
        stamp.width * (is_needle ? kNeedleStretch : 1) + static_cast<float>(kind->length);
    stamp.ahead = static_cast<float>(kind->length / 2);
    stamp.turns = !is_bullet || is_needle || is_laser;
    stamp.unturned = {stamp.length, 0, 0, 0, 0, stamp.width, 0, 0};
    const auto index = static_cast<float>(stamps_.size() - 1);
    const float shape = is_laser ? kLaserShape : static_cast<float>(kind->shape);
    stamp.custom_data = {{{index, shape, 0, 0}, {index, shape, 1, 0}}};
    // No colour is -1, which is white.
    const auto channel = [&](int shift) {
      return static_cast<float>(kind->color >> shift & 255) / 255;
    };
    stamp.color = {
        {{channel(16), channel(8), channel(0), 1}, {channel(16), channel(8), channel(0), 0.3F}}};
  }
}

std::size_t MultiMeshWriter::write(const sortie_columns& columns, const sortie_columns& tails,
                                   std::int64_t kind, const Variant& multimesh) {
  const auto ends_a_piece = [&](std::size_t row) {
    return tails.bullet_id[row] == tails.bullet_id[row - 1] &&
           (kind < 0 || tails.kind[row] == kind);
  };
  std::size_t count =
      kind < 0 ? columns.count : std::count(columns.kind, columns.kind + columns.count, kind);
  for (std::size_t row = 1; row < tails.count; ++row) count += ends_a_piece(row) ? 1 : 0;
  // The whole buffer is copied for each frame, so it keeps only a little room to grow.
  auto room = static_cast<std::size_t>(multimesh.at("instance_count").integer());
  if (const std::size_t roomy = count + count / 16 + 64; room < count || room > 2 * roomy) {
    multimesh.call("set_visible_instance_count", {0});
    multimesh.call("set_instance_count", {room = roomy});
  }
  multimesh.call("set_visible_instance_count", {count});
  if (count == 0) return 0;

  const bool has_colors = multimesh.at("use_colors").boolean();
  const bool has_custom_data = multimesh.at("use_custom_data").boolean();
  if (buffer_.type() == kNil)
    buffer_ = Variant::construct(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY);
  buffer_.call("resize", {room * (8 + (has_colors ? 4 : 0) + (has_custom_data ? 4 : 0))});
  float* out = engine.packed_float32_array_operator_index(buffer_.native(), 0);
  const auto put = [&out](const auto& floats) {
    std::memcpy(out, floats.data(), sizeof floats);
    out += floats.size();
  };
  // Copies, which the compiler need not load again after each store.
  const sortie_columns rows = columns;
  const Stamp* const stamps = stamps_.data();
  for (std::size_t row = 0; row < rows.count; ++row) {
    if (kind >= 0 && rows.kind[row] != kind) continue;
    const Stamp& stamp = stamps[rows.kind[row]];
    const auto x = static_cast<float>(rows.x[row]);
    const auto y = static_cast<float>(rows.y[row]);
    if (stamp.turns) {
      const auto angle = static_cast<float>(rows.rotation[row] * (std::numbers::pi / 180));
      const float cosine = std::cos(angle);
      const float sine = std::sin(angle);
      put(std::array<float, 8>{cosine * stamp.length, -sine * stamp.width, 0,
                               x + cosine * stamp.ahead, sine * stamp.length, cosine * stamp.width,
                               0, y + sine * stamp.ahead});
    } else {
      float* const transform = out;
      put(stamp.unturned);
      transform[3] = x;
      transform[7] = y;
    }
    const std::size_t harmless = rows.harmless != nullptr ? rows.harmless[row] : 0;
    if (has_colors) put(stamp.color[harmless]);
    if (has_custom_data) put(stamp.custom_data[harmless]);
  }
  for (std::size_t row = 1; row < tails.count; ++row) {
    if (!ends_a_piece(row)) continue;
    const Stamp& stamp = stamps[tails.kind[row]];
    const Vector2 way = vector2(tails.x[row] - tails.x[row - 1], tails.y[row] - tails.y[row - 1]);
    const Vector2 middle = vector2(tails.x[row] - way.x / 2, tails.y[row] - way.y / 2);
    const auto angle = static_cast<float>(tails.rotation[row - 1] * (std::numbers::pi / 180));
    put(std::array<float, 8>{way.x, -std::sin(angle) * stamp.width, 0, middle.x, way.y,
                             std::cos(angle) * stamp.width, 0, middle.y});
    const std::array<float, 4>& own = stamp.custom_data[tails.harmless[row]];
    if (has_colors) put(stamp.color[tails.harmless[row]]);
    if (has_custom_data) put(std::array<float, 4>{own[0], kLaserShape, own[2], 0});
  }
  multimesh.call("set_buffer", {buffer_});
  return count;
}

}  // namespace sortie::godot
