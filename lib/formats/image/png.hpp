#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "formats/image/image.hpp"

namespace sortie::canvas {

/// 8-bit RGB, or RGBA if any pixel is not opaque. The file holds no time or other text.
std::string encode_png(const Image& image);

/// Whether `bytes` start as a PNG does.
bool is_png(std::string_view bytes);

/// The width and height that a file's header gives. Nothing if it is not a PNG.
std::optional<std::pair<std::int32_t, std::int32_t>> png_size(std::string_view bytes);

/// Any PNG, as 8-bit RGBA with its stored values: gamma and profiles are passed over. Throws
/// `Error` naming `file` if it is damaged, or past the size limit (before allocating).
Image decode_png(std::string_view bytes, const std::string& file);

}  // namespace sortie::canvas
