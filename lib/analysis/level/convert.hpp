#pragma once

#include <span>
#include <string>

#include "analysis/level/rebuild.hpp"
#include "load/level/autotile_config.hpp"
#include "load/level/format.hpp"

namespace sortie::level {

/// The layers of a level that is leaving its own format, after they have been rebuilt.
struct Conversion {
  const Level& from;
  const TileLayer& physical_layer;
  const Cells& physical;
  std::span<const VisualLayer> visuals;
  const AutotileConfig& config;
  const Atlases& atlases;
};

/// Writes the layers as a new file of `format`, which must have a `blank`, to be saved at `path`.
/// The layers are named "physical" and, if there is only one other, "visual".
void write_converted(Files& files, Diagnostics& diagnostics, const Conversion& conversion,
                     const Format& format, const std::string& path, Writer& out);

}  // namespace sortie::level
