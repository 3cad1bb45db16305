#include "render/canvas/font.hpp"

// Only glyph outlines are taken from stb. They are whole numbers, so every machine reads the same.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <vector>

#include "formats/source/embedded.hpp"

namespace sortie::canvas {
namespace {

/// The height of a capital in both fonts, as a share of the em.
constexpr double kCapitalPerEm = 0.73;
/// Glyphs are narrowed by this factor, since DejaVu Sans is wide for captions.
constexpr double kWidthScale = 0.92;
/// Bold text is drawn round with a pen of this width, as a share of a capital's height.
constexpr double kBoldPen = 0.05;

/// The fonts, in the order in which they are tried.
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

/// Removes the first character. A stray byte is a character that no font has.
char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  char32_t code = lead & (0x7f >> bytes);
  std::size_t used = 1;
  for (; used < std::min(bytes, text.size()) && (text[used] & 0xc0) == 0x80; ++used) {
    code = code << 6 | (text[used] & 0x3f);
  }
  text.remove_prefix(used);
  return bytes == 0 || (bytes > 1 && used == bytes) ? code : U'\ufffd';
}

/// One character at one size, from the first font that has it, or else the first font's box.
class Glyph {
 public:
  Glyph(char32_t code, Font font) {
    for (const stbtt_fontinfo& each : outline_fonts()) {
      if (index_ != 0 || needs_shaping(code)) break;
      index_ = stbtt_FindGlyphIndex(&each, static_cast<int>(code));
      if (index_ != 0) face_ = &each;
    }
    // The em is a power of two in font units, so this float is exact.
    scale_ = Vec2d{kWidthScale, -1} *
             (stbtt_ScaleForMappingEmToPixels(face_, 1) * font.size / kCapitalPerEm);
    int units = 0;
    stbtt_GetGlyphHMetrics(face_, index_, &units, nullptr);
    // Eighths of a pixel add up exactly, in any order.
    const double width =
        std::round((units * scale_.x + (font.bold ? kBoldPen * font.size : 0)) * 8) / 8;
    (is_voicing_mark(code) ? overhang_ : advance_) = width;
  }

  [[nodiscard]] bool is_missing() const { return index_ == 0; }
  [[nodiscard]] double advance() const { return advance_; }

  /// Adds the glyph at `origin` on the baseline, with a pen `pen` pixels wide run round its edges.
  void add_to(Outline& outline, Vec2d origin, double pen) const {
    const auto place = [&](int x, int y) {
      return origin + Vec2d{x * scale_.x - overhang_, y * scale_.y};
    };
    std::vector<Vec2d> contour;
    const auto close = [&] {
      if (contour.empty()) return;
      outline.add_polygon(contour);
      if (pen > 0) outline.add_stroke(contour, pen, Ends::closed);
      contour.clear();
    };
    stbtt_vertex* vertices = nullptr;
    const int count = stbtt_GetGlyphShape(face_, index_, &vertices);
    for (const stbtt_vertex& vertex : std::span(vertices, count)) {
      if (vertex.type == STBTT_vmove) close();
      const Vec2d to = place(vertex.x, vertex.y);
      if (vertex.type == STBTT_vcurve) {
        const Vec2d from = contour.back();
        const Vec2d control = place(vertex.cx, vertex.cy);
        // Enough lines to stay within about an eighth of a pixel of the curve.
        const double lines = std::ceil(std::sqrt(2 * length(from + to - control * 2.0)));
        for (int i = 1; i < lines; ++i) {
          const double t = i / lines;
          contour.push_back(from * ((1 - t) * (1 - t)) + control * (2 * t * (1 - t)) +
                            to * (t * t));
        }
      }
      contour.push_back(to);
    }
    close();
    stbtt_FreeShape(face_, vertices);
  }

 private:
  const stbtt_fontinfo* face_ = outline_fonts().data();
  int index_ = 0;
  Vec2d scale_;  ///< Pixels in a font unit, with y down.
  double advance_ = 0;
  double overhang_ = 0;  ///< How far a mark lies back over the glyph before it, in pixels.
};

}  // namespace

double text_width(std::string_view text, Font font) {
  double width = 0;
  while (!text.empty()) width += Glyph(take_character(text), font).advance();
  return width;
}

std::string fitted_text(std::string_view text, Font font, double width) {
  if (text_width(text, font) <= width) return std::string(text);
  // Names often differ only at their ends: "boss-phase-1.json".
  const double room = width - text_width("…", font);
  if (room < 0) return {};
  std::string_view rest = text;
  double kept = 0;
  double left = text_width(text, font);
  std::size_t head = 0;
  for (bool keeping = true; keeping || kept + left > room;) {
    const double advance = Glyph(take_character(rest), font).advance();
    left -= advance;
    keeping = keeping && kept + advance <= room * 0.55;
    if (keeping) kept += advance, head = text.size() - rest.size();
  }
  return std::string(text.substr(0, head)).append("…").append(rest);
}

bool can_spell(std::string_view text) {
  while (!text.empty()) {
    if (Glyph(take_character(text), {}).is_missing()) return false;
  }
  return true;
}

void add_text(Outline& outline, Vec2d at, std::string_view text, Font font, double spread) {
  Vec2d origin{std::round(at.x), std::round(at.y)};
  while (!text.empty()) {
    const Glyph glyph(take_character(text), font);
    glyph.add_to(outline, origin, (font.bold ? kBoldPen * font.size : 0) + spread);
    origin.x += glyph.advance();
  }
}

}  // namespace sortie::canvas
