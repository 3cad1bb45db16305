#pragma once

#include <string>
#include <string_view>

#include "formats/image/image.hpp"

namespace sortie::level {

/// A PNG, a JPEG or a WebP. Throws `Error` naming `file` if the picture is damaged or, before it
/// decodes any of it, past the size limit.
Image decode_picture(std::string_view bytes, const std::string& file);

}  // namespace sortie::level
