#include "texels.hpp"

namespace sortie::godot {

std::optional<std::size_t> TexelWriter::write(const sortie_world* world, const Variant& texture) {
  constexpr std::size_t kWidth = 1024;
  constexpr int kFormatRgbaf = 11;
  std::size_t count = 0;
  if (sortie_pack_bullets(world, nullptr, 0, &count) != SORTIE_OK) return {};
  if (count == 0) return 0;

  // The whole texture is copied for each frame, so it keeps only a little room to grow.
  auto rows = static_cast<std::size_t>(texture.call("get_height").integer());
  const std::size_t roomy = (count + count / 32) / kWidth + 1;
  const bool fits = texture.call("get_width").integer() == kWidth &&
                    texture.call("get_format").integer() == kFormatRgbaf &&
                    rows * kWidth >= count && rows <= roomy + roomy / 4 + 1;
  if (!fits) rows = roomy;
  if (bytes_.type() == kNil) bytes_ = Variant::construct(kBytes);
  bytes_.call("resize", {rows * kWidth * sizeof(sortie_texel)});
  void* const texels = engine.packed_byte_array_operator_index(bytes_.native(), 0);
  sortie_pack_bullets(world, static_cast<sortie_texel*>(texels), count, &count);
  texture.call(fits ? "update" : "set_image",
               {Variant::call_static(
                   {"Image", "create_from_data", kWidth, rows, false, kFormatRgbaf, bytes_})});
  return count;
}

}  // namespace sortie::godot
