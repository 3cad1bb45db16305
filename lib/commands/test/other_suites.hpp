#pragma once

#include <optional>
#include <string>

#include "load/suite/suite.hpp"

namespace sortie::suite {

/// Another suite beside this one whose goldens lie among its own, and so look like orphans.
std::optional<std::string> suite_sharing_goldens(const SuiteFile& suite);

}  // namespace sortie::suite
