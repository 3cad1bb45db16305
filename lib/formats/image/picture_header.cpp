#include <algorithm>
#include <cmath>

#include "formats/image/png.hpp"
#include "formats/source/text.hpp"

namespace sortie::canvas {
namespace {

/// An unsigned number of `count` bytes, without its top bit. Bytes past the end count as none.
std::int32_t header_number(std::string_view bytes, std::size_t at, std::size_t count,
                           bool is_big_endian) {
  if (at + count > bytes.size()) return 0;
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < count; ++i)
    value =
        value << 8 | static_cast<unsigned char>(bytes[at + (is_big_endian ? i : count - 1 - i)]);
  return static_cast<std::int32_t>(value & INT32_MAX);
}

PictureHeader jpeg_header(std::string_view bytes) {
  const auto number = [bytes](std::size_t at, std::size_t count) {
    return header_number(bytes, at, count, true);
  };
  for (std::size_t at = 2; number(at, 1) == 0xff;) {
    const int marker = number(at + 1, 1);
    const bool starts_frame = marker >> 4 == 0xc && (marker == 0xc0 || marker % 4 != 0);
    if (starts_frame) return {PictureFormat::jpeg, number(at + 7, 2), number(at + 5, 2)};
    at += marker == 0xff ? 1 : 2 + number(at + 2, 2);
  }
  return {PictureFormat::jpeg};
}

PictureHeader webp_header(std::string_view bytes) {
  const auto number = [bytes](std::size_t at, std::size_t count) {
    return header_number(bytes, at, count, false);
  };
  if (bytes[15] == 'X') return {PictureFormat::webp, number(24, 3) + 1, number(27, 3) + 1};
  if (bytes[15] == 'L')
    return {PictureFormat::webp, (number(21, 4) & 0x3fff) + 1, (number(21, 4) >> 14 & 0x3fff) + 1};
  return {PictureFormat::webp, number(26, 2) & 0x3fff, number(28, 2) & 0x3fff};
}

/// `tag` is the start tag of the <svg>.
PictureHeader svg_header(std::string_view tag) {
  const auto attribute = [tag](std::string_view name) {
    for (std::size_t at = tag.find(name); at != std::string_view::npos;
         at = tag.find(name, at + 1)) {
      if (tag[at - 1] > ' ' || at + name.size() >= tag.size()) continue;
      const std::string_view rest = tag.substr(at + name.size() + 1);
      return rest.substr(0, rest.find_first_of("\"'"));
    }
    return std::string_view();
  };
  const std::vector<std::string_view> box = split(attribute("viewBox="), ' ');
  const auto side = [&](std::string_view name, std::size_t in_box) {
    std::string_view text = attribute(name);
    if (text.ends_with("px")) text.remove_suffix(2);
    const double pixels =
        parse_number(text).value_or(box.size() == 4 ? parse_number(box[in_box]).value_or(0) : 0);
    return static_cast<std::int32_t>(std::lround(std::clamp(pixels, 0.0, 1e9)));
  };
  return {PictureFormat::svg, side("width=", 2), side("height=", 3)};
}

}  // namespace

PictureHeader picture_header(std::string_view bytes) {
  if (is_png(bytes))
    return {PictureFormat::png, header_number(bytes, 16, 4, true),
            header_number(bytes, 20, 4, true)};
  if (bytes.starts_with("\xff\xd8\xff")) return jpeg_header(bytes);
  if (bytes.size() >= 16 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP")
    return webp_header(bytes);
  const std::size_t svg = bytes.substr(0, 4096).find("<svg");
  if (svg == std::string_view::npos) return {};
  return svg_header(bytes.substr(svg, bytes.find('>', svg) - svg));
}

}  // namespace sortie::canvas
