#pragma once

#include <sortie/sortie.h>

#include "variant.hpp"

namespace sortie::godot {

/// Fills a two-dimensional MultiMesh with an instance for each row of some columns.
class MultiMeshWriter {
 public:
  void set_kinds(std::span<const sortie_kind* const> kinds);
  /// Takes only the rows of `kind`, unless that is negative. After them comes a beam for each piece
  /// of `tails`. Returns how many instances there are.
  std::size_t write(const sortie_columns& columns, const sortie_columns& tails, std::int64_t kind,
                    const Variant& multimesh);

 private:
  /// How the mesh, one unit square about its centre, becomes a thing of some kind.
  struct Stamp {
    float length = 1, width = 1;
    float ahead = 0;  ///< From the thing's position to the centre.
    bool turns = true;
    // What follows the transform in the buffer: for a live thing, and for a harmless one.
    std::array<std::array<float, 4>, 2> color{};
    std::array<std::array<float, 4>, 2> custom_data{};
    std::array<float, 8> unturned{};  ///< The transform, at the origin.
  };

  std::vector<Stamp> stamps_;
  Variant buffer_;  ///< Kept, so that a frame allocates nothing.
};

}  // namespace sortie::godot
