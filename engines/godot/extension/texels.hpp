#pragma once

#include <sortie/sortie.h>

#include <optional>

#include "variant.hpp"

namespace sortie::godot {

/// Fills an ImageTexture with a texel for each bullet, row by row.
class TexelWriter {
 public:
  /// Returns how many texels are in use; nothing if the C API has refused.
  std::optional<std::size_t> write(const sortie_world* world, const Variant& texture);

 private:
  /// Kept, so that a frame allocates nothing. Godot copies it if a render thread still has it.
  Variant bytes_;
};

}  // namespace sortie::godot
