#pragma once

#include "commands/preview/preview.hpp"
#include "load/kinds/kind.hpp"

namespace sortie {

/// Whether `preview` is to draw this file as a level, and not to play it.
bool is_level(const Input& input);

void write_level_picture(const PreviewJob& job, const Input& input, const std::string& path,
                         Context& context);

/// Throws if a flag that only a level takes was given.
void refuse_level_flags(const PreviewJob& job);

}  // namespace sortie
