#pragma once

#include <functional>

#include "formats/source/source.hpp"

namespace sortie {

/// Is given each string of a value, with an empty `type`, and each `ExtResource(...)`,
/// `SubResource(...)`, `Resource(...)` and `NodePath(...)`, whole.
using GodotValueVisitor = std::function<void(std::string_view type, Span part)>;

/// Throws `Error` where Godot's parser would refuse an entry's value. Builds nothing, so it is
/// quick on the largest.
void check_godot_value(Span value, const GodotValueVisitor& visit);

/// The one value of a file that Godot's JSON parser takes, which may have trailing commas,
/// repeated keys and line breaks in strings. Throws `Error` if that parser would refuse the file.
Span check_godot_json(const Source& source);

}  // namespace sortie
