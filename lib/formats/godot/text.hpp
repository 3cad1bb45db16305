#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/node.hpp"

namespace sortie {

/// `key = value`. The value stays text until `godot_value` is asked, as some are megabytes long.
struct GodotEntry {
  std::string_view key;
  Span key_span;
  Span value;
};

/// `[tag attribute=value ...]` and the properties below it.
struct GodotSection {
  std::string_view tag;
  Span heading;
  std::vector<GodotEntry> attributes;
  std::vector<GodotEntry> properties;

  /// Null if there is none. Of repeated keys the last counts, as in Godot.
  [[nodiscard]] const GodotEntry* attribute(std::string_view key) const;
  [[nodiscard]] const GodotEntry* property(std::string_view key) const;
};

/// The sections of a .tscn or .tres file, from Godot 3 or 4. Throws `Error` at a syntax error.
/// Of a settings file (.godot, .cfg or .import), the first has no tag, and holds what stands above
/// the first heading.
const std::vector<GodotSection>& parse_godot_text(Files& files, const Source& source);

/// A value as JSON would hold it. `&"name"` and `NodePath("a/b")` are strings; `Vector2(1, 2)`,
/// packed arrays and `Array[int]([1])` are lists; `ExtResource("id")` and `SubResource("id")` are
/// their id, with the span of the whole reference, by which the project finds the target. What has
/// no such form (`inf`, `Object(...)`) is a string of the text as written. A null entry gives a
/// missing node.
Node godot_value(Files& files, const GodotEntry* entry);
/// For an entry's value, or a whole value inside one.
Node godot_value(Files& files, Span value);

/// What stands between the brackets of `Type(...)`, without the space round it. It has no source if
/// the value is of another form.
Span godot_arguments(Span value);

/// Appends the character of the `\uXXXX` or `\UXXXXXX` at `at` in a string of Godot's. Gives the
/// escape's length, or 0 if there is none.
std::size_t append_godot_code_point(std::string& out, std::string_view text, std::size_t at);

/// A node's path from the scene's root, as `get_node` takes it. The root's is its name.
std::string godot_node_path(Files& files, const GodotSection& node);

}  // namespace sortie
