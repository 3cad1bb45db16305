// The collision shapes of a scene's physics bodies.

#include <algorithm>
#include <cmath>
#include <set>

#include "load/level/godot/reader.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::level {
namespace {

/// Adds half of a circle, clockwise from its left or its right, within 1/64 px of the curve.
void add_half_circle(Polygon& corners, Vec2d center, double radius, double zoom, bool is_top) {
  const int sides = 2 * static_cast<int>(std::clamp(
                            std::ceil(4.45 * std::sqrt(std::abs(radius) * zoom)), 3.0, 256.0));
  for (int i = 0; i <= sides; ++i)
    corners.push_back(center + unit_at_degrees(180.0 * i / sides) * (is_top ? -radius : radius));
}

/// A Shape2D's outline. `zoom` is how much the node's transform enlarges it.
std::vector<CollisionShape> shapes_of_resource(Files& files, const GodotSection& shape,
                                               double zoom) {
  using Kind = CollisionShape::Kind;
  const auto value = [&](std::string_view key) { return godot_value(files, shape.property(key)); };
  const std::string_view type = godot_resource_type(files, shape);
  if (type == "RectangleShape2D") {
    const Vec2d half = value("extents").point(value("size").point({20, 20}) / 2.0);
    return {{box_outline({half * -1.0, half})}};
  }
  if (type == "CircleShape2D" || type == "CapsuleShape2D") {
    const double radius = value("radius").number(10);
    // Godot 3's height leaves out the two ends.
    const double straight = type == "CircleShape2D" ? 0
                            : scene_format(files, *shape.heading.source) < 3
                                ? value("height").number(20)
                                : std::max(value("height").number(30) - 2 * radius, 0.0);
    Polygon corners;
    add_half_circle(corners, {0, -straight / 2}, radius, zoom, true);
    add_half_circle(corners, {0, straight / 2}, radius, zoom, false);
    return {{std::move(corners)}};
  }
  if (type == "ConvexPolygonShape2D") return {{godot_points(value("points"))}};
  if (type == "SegmentShape2D")
    return {{{value("a").point(), value("b").point({0, 10})}, Kind::line}};
  if (type == "WorldBoundaryShape2D" || type == "LineShape2D") {
    const Vec2d normal = normalized(value("normal").point({0, -1}));
    const Vec2d point = normal * value("distance").number(value("d").number());
    return {{{point, point + Vec2d{-normal.y, normal.x}}, Kind::half_plane}};
  }
  std::vector<CollisionShape> segments;
  const Polygon ends = godot_points(value("segments"));
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2)
    segments.push_back({{ends[i], ends[i + 1]}, Kind::line});
  return segments;
}

/// The shapes of a CollisionShape2D or a CollisionPolygon2D, in the node's own pixels.
std::vector<CollisionShape> shapes_of_node(GodotReader& reader, const PlacedNode& placed) {
  if (placed.type == "CollisionPolygon2D") {
    Polygon corners = godot_points(reader.value(placed, "polygon"));
    if (corners.size() < 2) return {};
    if (reader.value(placed, "build_mode").integer() == 0) return {{std::move(corners)}};
    corners.push_back(corners.front());
    return {{std::move(corners), CollisionShape::Kind::line}};
  }
  const GodotSection* shape =
      reader.resource(placed.node->property("shape"), "the shape is no wall");
  if (shape == nullptr) return {};
  return shapes_of_resource(reader.file.files, *shape,
                            std::max(length(placed.transform.x), length(placed.transform.y)));
}

/// The engine takes a body out of the world while its processing is disabled.
bool is_out_of_physics(const GodotReader& reader, const PlacedNode& body) {
  for (const PlacedNode* node = &body; node != nullptr; node = node->parent) {
    if (const std::int64_t mode = reader.value(*node, "process_mode").integer(); mode != 0)
      return mode == 4 && reader.value(body, "disable_mode").integer() == 0;
  }
  return false;
}

/// The heading that puts the node where it is in the level's own file, or the nearest that does.
Span heading_in(const Source& level, const PlacedNode& placed) {
  for (const PlacedNode* node = &placed; node != nullptr; node = node->parent) {
    const std::vector<const GodotSection*>& sections = node->node->sections;
    if (!sections.empty() && sections.back()->heading.source == &level)
      return sections.back()->heading;
  }
  return {&level};
}

bool is_joint(const SceneNode& node) {
  return node.type() != nullptr && node.type()->value.text().ends_with("Joint2D\"");
}

/// The paths of the bodies that joints hold. Such a body may pass through what it is joined to.
std::set<std::string> jointed_bodies(const GodotReader& reader,
                                     const std::deque<PlacedNode>& nodes) {
  std::set<std::string> paths;
  for (const PlacedNode& joint : nodes) {
    if (!is_joint(*joint.node)) continue;
    for (const std::string_view key : {"node_a", "node_b"}) {
      const PlacedNode* from = &joint;
      std::string_view rest = reader.value(joint, key).text();
      for (; rest.starts_with("..") && from->parent != nullptr; from = from->parent)
        rest.remove_prefix(std::min<std::size_t>(3, rest.size()));
      paths.insert(node_path_below(from->path, rest.empty() ? "." : rest));
    }
  }
  return paths;
}

}  // namespace

Bodies godot_bodies(GodotReader& reader) {
  const auto is_shape = [](const SceneNode& node) {
    const GodotEntry* type = node.type();
    return type != nullptr && (type->value.text() == R"("CollisionShape2D")" ||
                               type->value.text() == R"("CollisionPolygon2D")");
  };
  GodotReader::Placed all =
      reader.place([&](const SceneNode& node) { return is_shape(node) || is_joint(node); }, true);
  const std::set<std::string> jointed = jointed_bodies(reader, all.nodes);
  Bodies bodies;
  for (auto& [node, layer] : all.tiles) {
    if (node->path.starts_with('@') || node->path.find("/@") != std::string::npos)
      bodies.tiles.push_back(std::move(layer));
  }
  std::set<const PlacedNode*> moving;
  for (const PlacedNode& placed : all.nodes) {
    if (!is_shape(*placed.node) || placed.parent == nullptr ||
        reader.value(placed, "disabled").boolean())
      continue;
    const PlacedNode& body = *placed.parent;
    const bool is_fixed = body.type == "StaticBody2D" || body.type == "AnimatableBody2D";
    const bool moves = body.type == "CharacterBody2D" || body.type == "KinematicBody2D" ||
                       (body.type == "RigidBody2D" && !reader.value(body, "freeze").boolean());
    if ((!is_fixed && !moves) || is_out_of_physics(reader, body)) continue;
    std::vector<CollisionShape> shapes = shapes_of_node(reader, placed);
    if (shapes.empty() || shapes.front().corners.empty()) continue;
    const auto bits = [&](std::string_view key) {
      return static_cast<std::uint32_t>(reader.value(body, key).integer(1));
    };
    const Span where = heading_in(reader.file.source, body);
    if (moves) {
      Box2d box{shapes.front().corners[0], shapes.front().corners[0]};
      for (const Vec2d corner : shapes.front().corners) box = box.with(corner);
      if (!jointed.contains(body.path) && moving.insert(&body).second)
        bodies.moving.push_back({body.path, where, placed.transform((box.min + box.max) / 2.0),
                                 bits("collision_mask")});
      continue;
    }
    for (CollisionShape& shape : shapes) {
      shape.collision_layers = bits("collision_layer");
      if (reader.value(placed, "one_way_collision").boolean()) shape.one_way = {0, 1};
    }
    bodies.fixed.push_back(
        {{.path = body.path, .where = where, .node = body.path, .transform = placed.transform},
         std::move(shapes)});
  }
  return bodies;
}

}  // namespace sortie::level
