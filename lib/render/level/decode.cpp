// JPEG and WebP are decoded in this layer, so that the C API links neither library.

#include "render/level/decode.hpp"

#include <webp/decode.h>

#include <cstring>
#include <memory>

#include "formats/image/png.hpp"
#include "formats/source/diagnostics.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_SIMD
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#include <stb/stb_image.h>

namespace sortie::level {

Image decode_picture(std::string_view bytes, const std::string& file) {
  const canvas::PictureHeader header = canvas::picture_header(bytes);
  const bool is_jpeg = header.format == canvas::PictureFormat::jpeg;
  const auto require = [&](bool is_sound) {
    if (!is_sound)
      fail_file(code::kSyntax, file, is_jpeg ? "the JPEG is damaged" : "the WebP is damaged");
  };
  if (header.format == canvas::PictureFormat::png) return canvas::decode_png(bytes, file);
  require(header.width > 0 && header.height > 0);
  canvas::check_image_size(header.width, header.height, file);
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  if (!is_jpeg) {
    int width = 0;
    int height = 0;
    require(WebPGetInfo(data, bytes.size(), &width, &height) != 0 && width == header.width &&
            height == header.height);
    Image image(width, height);
    require(WebPDecodeRGBAInto(data, bytes.size(),
                               reinterpret_cast<std::uint8_t*>(image.pixels().data()),
                               image.pixels().size_bytes(), 4 * width) != nullptr);
    return image;
  }
  // stb_image would fill out a file that is cut short, however large it claims to be.
  const std::size_t end = bytes.rfind("\xff\xd9");
  require(end != std::string_view::npos &&
          std::int64_t{header.width} * header.height / 1024 <= std::ssize(bytes));
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, static_cast<int>(bytes.size()), &width, &height, nullptr, 4),
      stbi_image_free);
  require(pixels != nullptr);
  Image image(width, height);
  std::memcpy(static_cast<void*>(image.pixels().data()), pixels.get(), image.pixels().size_bytes());
  return image;
}

}  // namespace sortie::level
