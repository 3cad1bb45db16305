#pragma once

#include <array>
#include <cmath>

#include "render/canvas/canvas.hpp"

/// The colours and type that every picture shares.
namespace sortie::preview {

using canvas::Align;
using canvas::Canvas;
using canvas::Color;
using canvas::Font;
using canvas::Rect;

namespace theme {

inline constexpr Color kGround = canvas::rgb(0x0e1120);
inline constexpr Color kPaper = canvas::rgb(0x191d30);  ///< Round the field.
inline constexpr Color kGrid = canvas::rgb(0x171b2e);
inline constexpr Color kRule = canvas::rgb(0x363d5c);
inline constexpr Color kText = canvas::rgb(0xeef1fa);
inline constexpr Color kMuted = canvas::rgb(0xa3acca);
inline constexpr Color kWall = canvas::rgb(0x7d88b0);
inline constexpr Color kEnemy = canvas::rgb(0xc3cdf0);
inline constexpr Color kPlayer = canvas::rgb(0x5cf2b8);
inline constexpr Color kShot = canvas::rgb(0x3f9e8c);
inline constexpr Color kAlarm = canvas::rgb(0xff4d5e);
inline constexpr Color kSlot = canvas::rgb(0xffe14d);
inline constexpr Color kLock = canvas::rgb(0x4d8dff);
inline constexpr Color kIntent = canvas::rgb(0x4de06a);
inline constexpr Color kExpected = canvas::rgb(0x4cc2ff);
inline constexpr Color kActual = canvas::rgb(0xffa23e);

/// For things with no colour of their own. Neighbours differ in lightness as well as in hue.
inline constexpr std::array kSeries{
    canvas::rgb(0xff5c8a), canvas::rgb(0x4cc2ff), canvas::rgb(0xffc247), canvas::rgb(0xa98bff),
    canvas::rgb(0xa5e85a), canvas::rgb(0xff8747), canvas::rgb(0x45e0d2), canvas::rgb(0xf27df0),
    canvas::rgb(0x6b8cff), canvas::rgb(0xf5eea0), canvas::rgb(0x3fb97a), canvas::rgb(0xd9a58f)};

inline Font small(double zoom) { return {std::round(9 * zoom)}; }
inline Font body(double zoom) { return {std::round(11 * zoom)}; }
inline Font label(double zoom) { return {std::round(9 * zoom), true}; }
inline Font heading(double zoom) { return {std::round(13 * zoom), true}; }

}  // namespace theme
}  // namespace sortie::preview
