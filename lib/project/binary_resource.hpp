#pragma once

#include <string>
#include <string_view>

namespace sortie {

/// Whether Godot saves a resource in its binary format under a name such as this.
bool is_binary_resource(std::string_view path);

/// The `uid://` in the header of a binary resource, or empty. `head` is the start of the file, and
/// must reach past the first block if the file is compressed.
std::string binary_resource_uid(std::string_view head);

}  // namespace sortie
