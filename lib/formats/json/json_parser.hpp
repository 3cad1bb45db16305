#pragma once

#include "formats/source/node.hpp"

namespace sortie {

/// Parses a part of a source as strict JSON. `bytes` stand for those of the whole source, and live
/// as long as `files`. Throws `Error` at the first mistake.
Node parse_json_bytes(Files& files, Span part, std::string_view bytes);

}  // namespace sortie
