#pragma once

#include "formats/source/node.hpp"
#include "formats/yaml/yaml_events.hpp"

namespace sortie {

/// A scalar with the type that YAML 1.2's core schema gives it, so `no` and `12:30` are text and
/// `010` is ten. A game's own tag changes nothing. Throws `Error` if a standard tag does not fit.
Node yaml_scalar(Files& files, const YamlEvent& scalar);

}  // namespace sortie
