#include "render/preview/modes/contact_sheet.hpp"

#include <algorithm>

#include "formats/source/text.hpp"
#include "render/preview/painter.hpp"

namespace sortie::preview {
namespace {

constexpr double kCaptionLine = 18;

/// The count of columns that comes nearest to a screen's shape with few cells left empty.
std::int64_t sheet_columns(std::int64_t cells, double cell_shape) {
  const auto ideal =
      static_cast<std::int64_t>(std::sqrt(1.5 * static_cast<double>(cells) / cell_shape));
  std::int64_t best = 1;
  double min_cost = 1e300;
  for (std::int64_t columns = std::clamp<std::int64_t>(ideal - 2, 1, cells);
       columns <= std::min(cells, ideal + 3); ++columns) {
    const std::int64_t rows = (cells + columns - 1) / columns;
    const double shape =
        cell_shape * static_cast<double>(columns) / static_cast<double>(rows) / 1.5;
    const double cost =
        std::max(shape, 1 / shape) +
        5.0 * static_cast<double>(rows * columns - cells) / static_cast<double>(cells);
    if (cost < min_cost) best = columns;
    min_cost = std::min(min_cost, cost);
  }
  return best;
}

}  // namespace

ContactSheet::ContactSheet(Layout layout) : layout_(std::move(layout)) {
  const double zoom = layout_.zoom;
  layout_.cells = std::max<std::int64_t>(layout_.cells, 1);
  columns_ = sheet_columns(layout_.cells, (layout_.cell_width + 1.0) / (layout_.cell_height + 1.0));
  gap_ = static_cast<int>(12 * zoom);
  top_ = layout_.title.empty() ? gap_ : static_cast<int>(42 * zoom);
  caption_height_ = layout_.caption_lines == 0
                        ? 0
                        : static_cast<int>((layout_.caption_lines * kCaptionLine + 4) * zoom);
  const std::int64_t rows = (layout_.cells + columns_ - 1) / columns_;
  const std::int64_t width = gap_ + columns_ * (layout_.cell_width + gap_);
  const std::int64_t height = top_ + rows * (layout_.cell_height + caption_height_ + gap_);
  canvas::check_image_size(static_cast<double>(width), static_cast<double>(height), layout_.file,
                           "draw fewer pictures on the sheet, or smaller ones");
  image_ = Image(width, height, theme::kPaper);

  const Font font = theme::heading(zoom);
  const std::string title = canvas::fitted_text(layout_.title, font, image_.width() - 2 * gap_);
  title_end_ = gap_ + Canvas(image_).text({1.0 * gap_, 28 * zoom}, title, {font, theme::kText});
}

void ContactSheet::place(std::int64_t cell, const Image& picture, std::string_view caption,
                         std::string_view note) {
  const double zoom = layout_.zoom;
  const int x = gap_ + static_cast<int>(cell % columns_) * (layout_.cell_width + gap_);
  const int y =
      top_ + static_cast<int>(cell / columns_) * (layout_.cell_height + caption_height_ + gap_);
  const Rect box{1.0 * x, 1.0 * y, 1.0 * layout_.cell_width, 1.0 * layout_.cell_height};
  Canvas canvas(image_);
  draw_panel_border(canvas, box);
  canvas.box(box, theme::kGround);
  image_.paste(picture, x + (layout_.cell_width - picture.width()) / 2,
               y + (layout_.cell_height - picture.height()) / 2);

  const Font font = box.width < 300 * zoom ? theme::small(zoom) : theme::body(zoom);
  const std::vector<std::string_view> lines = split(caption, '\n');
  for (int i = 0; i < std::min(layout_.caption_lines, static_cast<int>(lines.size())); ++i) {
    const double baseline = box.bottom() + ((i + 1) * kCaptionLine + 1) * zoom;
    const double used =
        canvas.text({box.x, baseline}, canvas::fitted_text(lines[i], font, box.width),
                    {font, i == 0 ? theme::kText : theme::kMuted});
    if (i == 0 && used + canvas::text_width(note, font) + 8 * zoom <= box.width) {
      canvas.text({box.right(), baseline}, note, {font, theme::kMuted, Align::right});
    }
  }
}

void ContactSheet::add_legend(std::span<const LegendEntry> entries) {
  if (layout_.title.empty() || entries.size() < 2) return;
  const double left = title_end_ + 16 * layout_.zoom;
  Canvas canvas(image_);
  draw_legend_row(canvas, {left, 32 * layout_.zoom}, image_.width() - gap_ - left, entries,
                  layout_.zoom);
}

Image contact_sheet(std::span<const Captioned> pictures, std::string title, std::string file) {
  ContactSheet::Layout layout{.cells = static_cast<std::int64_t>(pictures.size()),
                              .title = std::move(title),
                              .file = std::move(file)};
  for (const auto& [picture, caption] : pictures) {
    layout.cell_width = std::max(layout.cell_width, picture.width());
    layout.cell_height = std::max(layout.cell_height, picture.height());
    layout.caption_lines =
        std::max(layout.caption_lines, static_cast<int>(split(caption, '\n').size()));
  }
  ContactSheet page(std::move(layout));
  std::int64_t cell = 0;
  for (const auto& [picture, caption] : pictures) page.place(cell++, picture, caption);
  return page.take();
}

}  // namespace sortie::preview
