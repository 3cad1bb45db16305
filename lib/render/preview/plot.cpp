#include "render/preview/plot.hpp"

#include <algorithm>

#include "render/canvas/compare.hpp"
#include "render/preview/axes.hpp"
#include "render/preview/painter.hpp"

namespace sortie::preview {
namespace {

constexpr double kPlotLeft = 58;
constexpr double kPlotTop = 48;
constexpr double kPlotColumn = 176;

View plot_view(Area area, bool y_up) {
  View view = fitted_view(area, y_up, {420, 320}, {720, area.size.y > area.size.x ? 672.0 : 560.0});
  view.box.x = kPlotLeft;
  view.box.y = kPlotTop;
  return view;
}

/// How much of a picture's sharp contrast lies in a box.
double detail_within(const Image& image, Rect box) {
  double detail = 0;
  for (int y = static_cast<int>(box.y); y < box.bottom(); ++y) {
    for (int x = static_cast<int>(box.x); x < box.right(); ++x) {
      const int contrast = canvas::color_distance(image.at(x, y), image.at(x + 2, y + 1));
      detail += contrast * contrast / 64.0;
    }
  }
  return detail;
}

}  // namespace

Plot::Plot(Area area, bool y_up, std::string_view title, std::string_view detail)
    : view_(plot_view(area, y_up)),
      image_(static_cast<std::int64_t>(view_.box.right() + kPlotColumn + 28),
             static_cast<std::int64_t>(view_.box.bottom() + 34), theme::kPaper),
      canvas_(image_),
      column_{view_.box.right() + 18, kPlotTop, kPlotColumn, view_.box.height - 24} {
  const Font strong = theme::heading(1);
  const Font plain = theme::body(1);
  const double room = column_.right() - kPlotLeft;
  const double for_title = std::max(room / 3, room - canvas::text_width(detail, plain) - 14);
  const double used =
      14 + canvas_.text({kPlotLeft, 31}, canvas::fitted_text(title, strong, for_title),
                        {strong, theme::kText});
  canvas_.text({kPlotLeft + used, 31}, canvas::fitted_text(detail, plain, room - used),
               {plain, theme::kMuted});
  canvas_.clip(view_.box);
  canvas_.box(view_.box, theme::kGround);
  paint_grid(canvas_, view_);
}

void Plot::call_out(Vec2d at, std::string_view text, Color color) {
  const Rect& box = view_.box;
  const Font font = theme::body(1);
  const std::string shown = canvas::fitted_text(text, font, box.width - 40);
  const double width = canvas::text_width(shown, font) + 15;
  // The label goes where it hides least.
  Rect plate;
  Vec2d end;
  double min_hidden = 1e300;
  for (const double reach : {48, 84, 130}) {
    for (const Vec2d way :
         {Vec2d{0.6, -0.8}, Vec2d{-0.6, -0.8}, Vec2d{0.6, 0.8}, Vec2d{-0.6, 0.8}}) {
      const Vec2d tip = at + way * reach;
      const Rect place{
          std::round(std::clamp(way.x > 0 ? tip.x - 10 : tip.x + 10 - width, box.x + 4,
                                box.right() - 4 - width)),
          std::round(std::clamp(way.y > 0 ? tip.y : tip.y - 23, box.y + 4, box.bottom() - 27)),
          width, 23};
      const Vec2d foot{std::clamp(tip.x, place.x + 6, place.right() - 6),
                       way.y > 0 ? place.y : place.bottom()};
      const double hidden = detail_within(image_, place) + 40 * reach + 1e4 * length(foot - tip);
      if (hidden >= min_hidden) continue;
      min_hidden = hidden;
      plate = place;
      end = foot;
    }
  }

  canvas_.clip(box);
  canvas_.ring(at, 12, 5, faded(theme::kGround, 0.7));
  canvas_.ring(at, 12, 2, color);
  canvas_.line(at + normalized(end - at) * 12, end, 1.5, color);
  canvas_.rounded_box({plate.x - 1, plate.y - 1, plate.width + 2, plate.height + 2}, 5, color);
  canvas_.rounded_box(plate, 4, theme::kPaper);
  canvas_.text({plate.x + 8, plate.y + 17}, shown, {font, theme::kText});
}

Rect Plot::add_space(double height) {
  const Rect space{column_.x, column_.y, column_.width, height};
  column_.y += height;
  column_.height -= height;
  canvas_.unclip();
  return space;
}

void Plot::add_legend(std::span<const LegendEntry> entries) {
  canvas_.unclip();
  if (!entries.empty()) add_space(draw_legend_column(canvas_, column_, entries) + 10);
}

void Plot::add_note(std::string_view text, Color color) {
  const Rect space = add_space(16);
  const Font font = theme::small(1);
  canvas_.text({space.x, space.y + 11}, canvas::fitted_text(text, font, space.width),
               {font, color});
}

Image Plot::finish(const char* unit) {
  const Rect& box = view_.box;
  canvas_.unclip();
  draw_scale_bar(canvas_, {column_.x - 6, box.bottom() + 4}, Align::left, view_, unit);
  draw_panel_border(canvas_, box);
  const Font font = theme::small(1);
  const double step = grid_step(view_);
  double free_from = 0;
  for (const double value : round_values(view_.area.min.x, view_.area.size.x, step)) {
    const double x = std::floor(view_.place({value, 0}).x);
    const double half = canvas::text_width(round_label(value), font) / 2;
    canvas_.box({x, box.bottom(), 1, 5}, theme::kRule);
    if (x - half < free_from) continue;
    canvas_.text({x + 1, box.bottom() + 19}, round_label(value),
                 {font, theme::kMuted, Align::center});
    free_from = x + half + 8;
  }
  for (const double value : round_values(view_.area.min.y, view_.area.size.y, step)) {
    const double y = std::floor(view_.place({0, value}).y);
    canvas_.box({box.x - 5, y, 5, 1}, theme::kRule);
    canvas_.text({box.x - 8, y + 5}, round_label(value), {font, theme::kMuted, Align::right});
  }
  return std::move(image_);
}

}  // namespace sortie::preview
