#pragma once

#include "commands/validate/shared_tables.hpp"
#include "commands/validate/studio_schemas.hpp"

namespace sortie {

/// Checks one file against the studio's schemas for it, and leaves its links in `candidate`. False
/// if it was passed over, because it has none.
bool check_by_schema(Candidate& candidate, StudioSchemas& schemas, const ValidateJob& job,
                     Context& context);

}  // namespace sortie
