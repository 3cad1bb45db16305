#pragma once

#include <string>
#include <string_view>

#include "formats/files/files.hpp"
#include "formats/source/node.hpp"

namespace sortie::schema {

/// Our schemas state each fact once, with four keywords that this turns into plain draft-07.
///
/// - `"x-choice": [...]`: one of these values. Case and underscores do not count in a word.
/// - `"x-variants": {names, shared, suffix, others}` on a definition makes it a union, chosen by
///   `type`. The definition `names` is the choice of types. Each variant gets the `shared` fields,
///   and, if there is an `others` schema, that for the fields which only other variants have.
/// - `"x-variant-of": UNION` on a definition makes it a variant, whose type is its name without the
///   union's `suffix`.
/// - `"x-fields-of": UNION` adds every field of every variant to an object's `properties`.
Node expand(Files& files, const Node& written);

/// The text of one of our schemas, with whatever it uses from the others moved into its own
/// `definitions`, so that the one file serves an editor.
std::string bundled_text(std::string_view name);

}  // namespace sortie::schema
