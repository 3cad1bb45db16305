#include "render/canvas/font.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <vector>

#include "render/canvas/glyphs.hpp"
#include "render/canvas/outline_font.hpp"

namespace sortie::canvas {
namespace {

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

/// A font's sizes in pixels. Stems and the heights that letters share lie on whole pixels, which
/// keeps small text sharp.
struct Metrics {
  double pen;      ///< The width of a stroke.
  double stem;     ///< The same, in whole pixels.
  double capital;  ///< From the centre line of the baseline.
  double small;

  explicit Metrics(Font font)
      : pen(font.size * (font.bold ? 0.16 : 0.125)),
        stem(std::max(1.0, std::floor(pen + 0.3))),
        capital(std::round(font.size) - stem),
        small(std::round(capital * 0.73)) {}

  [[nodiscard]] double width(const Glyph& glyph) const {
    const double exact = glyph.width * capital / 14;
    const bool middle_stem =
        glyph.code < 128 &&
        std::string_view("$*+ITYm{}").find(static_cast<char>(glyph.code)) != std::string_view::npos;
    return middle_stem ? 2 * std::round(exact / 2) : std::round(exact);
  }
  [[nodiscard]] double gap(const Glyph& glyph) const {
    return std::max(1.0, std::round((3.1 + glyph.extra_gap) * capital / 14));
  }
  [[nodiscard]] double advance(const Glyph& glyph) const {
    return width(glyph) + stem + gap(glyph);
  }
  [[nodiscard]] double height(double y) const {
    return y <= 10 ? y * small / 10 : small + (y - 10) * (capital - small) / 4;
  }
};

struct StrokeStep {
  char verb = 0;
  Vec2d control;
  Vec2d to;
};

std::vector<StrokeStep> parse_strokes(std::string_view text) {
  std::vector<StrokeStep> steps;
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto skip_space = [&] { at += at != end && *at == ' ' ? 1 : 0; };
  const auto read = [&](double& number) {
    at = std::from_chars(at, end, number).ptr;
    skip_space();
  };
  for (Vec2d pen; at != end; pen = steps.back().to) {
    StrokeStep& step = steps.emplace_back(StrokeStep{*at++, {}, pen});
    skip_space();
    if (step.verb == 'Q') read(step.control.x), read(step.control.y);
    if (step.verb != 'V' && step.verb != 'Z') read(step.to.x);
    if (step.verb != 'H' && step.verb != 'Z') read(step.to.y);
  }
  return steps;
}

/// Adds the cubic curve from the end of `line`, by two control points, to `to`.
void add_curve(std::vector<Vec2d>& line, Vec2d first, Vec2d second, Vec2d to) {
  const Vec2d from = line.back();
  const int pieces = length(to - from) < 10 ? 5 : 10;
  for (int i = 1; i <= pieces; ++i) {
    const double t = 1.0 * i / pieces;
    const double s = 1 - t;
    line.push_back(from * (s * s * s) + first * (3 * s * s * t) + second * (3 * s * t * t) +
                   to * (t * t * t));
  }
}

void add_strokes(Outline& outline, std::string_view strokes, Vec2d origin, double width,
                 const Metrics& metrics, double spread) {
  const std::vector<StrokeStep> steps = parse_strokes(strokes);
  const auto has_line = [&](char verb, double Vec2d::*axis, Vec2d through) {
    return std::any_of(steps.begin(), steps.end(), [&](const StrokeStep& step) {
      return step.verb == verb && step.to.*axis == through.*axis;
    });
  };
  const auto place = [&](Vec2d point) {
    const double x = point.x * width / 10;
    const double y = metrics.height(point.y);
    return origin + Vec2d{has_line('V', &Vec2d::x, point) ? std::round(x) : x,
                          -(has_line('H', &Vec2d::y, point) || point.y == 15 ? std::round(y) : y)};
  };

  std::vector<Vec2d> line;
  const auto lift = [&](Ends ends) {
    outline.add_stroke(line, metrics.pen * (line.size() == 1 ? 1.4 : 1) + spread, ends);
    line.clear();
  };
  for (const StrokeStep& step : steps) {
    if (step.verb == 'M' || step.verb == 'Z') lift(step.verb == 'Z' ? Ends::closed : Ends::round);
    const Vec2d to = place(step.to);
    if (step.verb == 'Q' || step.verb == 'h' || step.verb == 'v') {
      const Vec2d from = line.back();
      const Vec2d corner = step.verb == 'Q'   ? place(step.control)
                           : step.verb == 'h' ? Vec2d{to.x, from.y}
                                              : Vec2d{from.x, to.y};
      const double pull = step.verb == 'Q' ? 2.0 / 3 : 0.6;
      add_curve(line, from + (corner - from) * pull, to + (corner - to) * pull, to);
    } else if (step.verb != 'Z') {
      line.push_back(to);
    }
  }
  lift(Ends::round);
}

/// What draws a character: the stroke font if it can, then an outline font, and last a box.
struct Character {
  Letter letter;
  std::optional<OutlineGlyph> outlined;
  double advance;

  Character(char32_t code, Font font)
      : letter(letter_for(code)),
        outlined(letter.missing ? outline_glyph(code, font.size) : std::nullopt),
        advance(outlined ? outlined->advance : Metrics(font).advance(letter.glyph)) {}
};

void add_letter(Outline& outline, const Letter& letter, Vec2d origin, const Metrics& metrics,
                double spread) {
  const Vec2d pen = origin + Vec2d{metrics.stem / 2, -metrics.stem / 2};
  const double width = metrics.width(letter.glyph);
  add_strokes(outline, letter.glyph.strokes, pen, width, metrics, spread);

  const double accent_width = metrics.capital * 0.6;
  add_strokes(
      outline, letter.accent,
      pen + Vec2d{(width - accent_width) / 2, letter.raised ? metrics.small - metrics.capital : 0},
      accent_width, metrics, spread);
}

void add_contours(Outline& outline, OutlineGlyph& glyph, Vec2d origin, double spread) {
  for (std::vector<Vec2d>& contour : glyph.contours) {
    for (Vec2d& point : contour) point += origin;
    outline.add_polygon(contour);
    outline.add_stroke(contour, spread, Ends::closed);
  }
}

}  // namespace

double text_width(std::string_view text, Font font) {
  double width = 0;
  while (!text.empty()) width += Character(take_character(text), font).advance;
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
    const double advance = Character(take_character(rest), font).advance;
    left -= advance;
    keeping = keeping && kept + advance <= room * 0.55;
    if (keeping) kept += advance, head = text.size() - rest.size();
  }
  return std::string(text.substr(0, head)).append("…").append(rest);
}

bool can_spell(std::string_view text) {
  while (!text.empty()) {
    const Character character(take_character(text), {});
    if (character.letter.missing && !character.outlined) return false;
  }
  return true;
}

void add_text(Outline& outline, Vec2d at, std::string_view text, Font font, double spread) {
  const Metrics metrics(font);
  // Unhinted outlines look fainter than strokes on whole pixels, so they are widened to match.
  const double outline_weight = font.size * (font.bold ? 0.04 : 0.008);
  Vec2d origin{std::round(at.x), std::round(at.y)};
  while (!text.empty()) {
    Character character(take_character(text), font);
    if (character.outlined) {
      add_contours(outline, *character.outlined, origin, outline_weight + spread);
    } else {
      add_letter(outline, character.letter, origin, metrics, spread);
    }
    origin.x += character.advance;
  }
}

}  // namespace sortie::canvas
