#pragma once

#include <string>
#include <string_view>

#include "formats/image/image.hpp"

namespace sortie::canvas {

/// 8-bit RGB, or RGBA if any pixel is not opaque. The file holds no time or other text.
std::string encode_png(const Image& image);

/// Whether `bytes` start as a PNG does.
bool is_png(std::string_view bytes);

/// Any PNG, as 8-bit RGBA with its stored values: gamma and profiles are passed over. Throws
/// `Error` naming `file` if it is damaged, or past the size limit (before allocating).
Image decode_png(std::string_view bytes, const std::string& file);

}  // namespace sortie::canvas
