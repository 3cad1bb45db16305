#pragma once

#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"

// Keywords of a studio's schema that look like checks, but that the standard ignores.

namespace sortie::schema {

/// Warns of each key of `schema` that is no keyword, but is close to one.
void warn_of_misspelt_keywords(const Node& schema, Diagnostics& warnings);

/// For drafts before 2019-09: warns of each check that stands beside the `$ref` of `schema`,
/// unless `target`, the schema that it names, makes the same check.
void warn_of_keywords_beside_ref(const Node& schema, const Node& target, Diagnostics& warnings);

}  // namespace sortie::schema
