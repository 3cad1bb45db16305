#pragma once

#include "formats/image/image.hpp"

namespace sortie::preview {

/// `expected` in dim grey, with each pixel that changed by more than `tolerance` lit, pixel for
/// pixel. It is as large as the larger of the two.
Image difference_picture(const Image& expected, const Image& actual, int tolerance = 0);

}  // namespace sortie::preview
