#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "formats/image/image.hpp"
#include "render/preview/captions.hpp"

namespace sortie::preview {

/// A grid of equal cells, filled one at a time, so that only the sheet stays in memory.
class ContactSheet {
 public:
  struct Layout {
    std::int64_t cells = 1;
    int cell_width = 0;
    int cell_height = 0;
    int caption_lines = 1;  ///< Under each cell.
    std::string title;      ///< Over the sheet; may be empty.
    double zoom = 1;        ///< Scales the text and the gaps.
    std::string file;       ///< What is drawn, for a refusal to name.
  };

  /// Throws `Error`, before allocating, if the sheet would pass the size limit.
  explicit ContactSheet(Layout layout);

  /// Centres `picture` in a cell. A line feed in `caption` starts its next line; `note` stands at
  /// the right of the first.
  void place(std::int64_t cell, const Image& picture, std::string_view caption,
             std::string_view note = {});

  /// Beside the title, if there is one.
  void add_legend(std::span<const LegendEntry> entries);

  Image take() { return std::move(image_); }

 private:
  Layout layout_;
  std::int64_t columns_ = 1;
  int gap_ = 0;
  int top_ = 0;
  int caption_height_ = 0;
  double title_end_ = 0;
  Image image_;
};

struct Captioned {
  Image picture;
  std::string caption;  ///< One or more lines.
};

/// Pictures side by side, in cells as large as the largest. Best with `bare` pictures.
Image contact_sheet(std::span<const Captioned> pictures, std::string title, std::string file);

}  // namespace sortie::preview
