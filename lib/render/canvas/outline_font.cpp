#include "render/canvas/outline_font.hpp"

// Only glyph outlines are taken from it. They are whole numbers, so every machine reads the same.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <cmath>
#include <span>

#include "formats/source/embedded.hpp"

namespace sortie::canvas {
namespace {

/// The height of a capital in both fonts, as a share of the em.
constexpr double kCapitalPerEm = 0.73;
constexpr int kLinesPerCurve = 4;

/// In the order in which they are tried.
const std::vector<stbtt_fontinfo>& outline_fonts() {
  static const auto fonts = [] {
    std::vector<stbtt_fontinfo> opened;
    for (const EmbeddedFile& file : embedded_fonts()) {
      stbtt_InitFont(&opened.emplace_back(),
                     reinterpret_cast<const unsigned char*>(file.bytes.data()), 0);
    }
    return opened;
  }();
  return fonts;
}

/// Hebrew, Arabic and the scripts of South and South-East Asia, which reorder or join their
/// letters.
bool needs_shaping(char32_t code) {
  return (code >= 0x0590 && code <= 0x109f) || (code >= 0xfb1d && code <= 0xfdff) ||
         (code >= 0xfe70 && code <= 0xfefe);
}

/// The marks that turn か into が and は into ぱ. File names from macOS keep them apart.
bool is_voicing_mark(char32_t code) { return code == 0x3099 || code == 0x309a; }

std::vector<std::vector<Vec2d>> contours_of(const stbtt_fontinfo& font, int glyph, double scale,
                                            double left) {
  const auto place = [=](int x, int y) { return Vec2d{left + x * scale, -y * scale}; };
  std::vector<std::vector<Vec2d>> contours;
  stbtt_vertex* vertices = nullptr;
  const int count = stbtt_GetGlyphShape(&font, glyph, &vertices);
  for (const stbtt_vertex& vertex : std::span(vertices, count)) {
    if (vertex.type == STBTT_vmove) contours.emplace_back();
    std::vector<Vec2d>& contour = contours.back();
    const Vec2d to = place(vertex.x, vertex.y);
    if (vertex.type == STBTT_vcurve) {
      const Vec2d from = contour.back();
      const Vec2d control = place(vertex.cx, vertex.cy);
      for (int i = 1; i < kLinesPerCurve; ++i) {
        const double t = 1.0 * i / kLinesPerCurve;
        contour.push_back(from * ((1 - t) * (1 - t)) + control * (2 * t * (1 - t)) + to * (t * t));
      }
    }
    contour.push_back(to);
  }
  stbtt_FreeShape(&font, vertices);
  return contours;
}

}  // namespace

std::optional<OutlineGlyph> outline_glyph(char32_t code, double capital_height) {
  if (needs_shaping(code)) return std::nullopt;
  for (const stbtt_fontinfo& font : outline_fonts()) {
    const int glyph = stbtt_FindGlyphIndex(&font, static_cast<int>(code));
    if (glyph == 0) continue;
    // The em is a power of two in font units, so this float is exact.
    const double scale =
        stbtt_ScaleForMappingEmToPixels(&font, 1) * std::round(capital_height / kCapitalPerEm);
    int advance_units = 0;
    stbtt_GetGlyphHMetrics(&font, glyph, &advance_units, nullptr);
    const double advance = std::round(advance_units * scale);
    if (is_voicing_mark(code)) return OutlineGlyph{0, contours_of(font, glyph, scale, -advance)};
    return OutlineGlyph{advance, contours_of(font, glyph, scale, 0)};
  }
  return std::nullopt;
}

}  // namespace sortie::canvas
