#pragma once

#include "formats/json/json_writer.hpp"
#include "formats/source/diagnostics.hpp"

// Apart from findings.hpp, which the program includes without having the JSON library's headers.

namespace sortie::report {

/// One diagnostic, as `--format json` lists it.
Json diagnostic_json(const Diagnostic& diagnostic);

}  // namespace sortie::report
