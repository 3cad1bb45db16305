#pragma once

#include <string>
#include <string_view>

namespace sortie::schema {

/// The text of one of our schemas, with whatever it uses from the others moved into its own
/// `definitions`, so that the one file serves an editor.
std::string bundled_text(std::string_view name);

}  // namespace sortie::schema
