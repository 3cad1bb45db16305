#pragma once

#include <memory>

#include "formats/source/diagnostics.hpp"

namespace sortie::bulletml {

inline constexpr double kDefaultRank = 0.5;

/// A BulletML file as flat code. It points into its `Source`, to blame errors found while running.
struct Program;

/// Whether the bytes look like BulletML, as opposed to some other XML.
bool is_bulletml(const Source& source);

/// Checks a file and compiles it for one `$rank`. Every problem goes to `diagnostics`, and none
/// depends on the rank. Null if there was an error.
std::shared_ptr<const Program> compile(const Source& source, double rank, Diagnostics& diagnostics);

}  // namespace sortie::bulletml
