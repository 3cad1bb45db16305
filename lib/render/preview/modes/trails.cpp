#include "render/preview/captions.hpp"
#include "render/preview/modes/paths.hpp"
#include "render/preview/painter.hpp"

namespace sortie::preview {

Image trails(Run& run, const PictureOptions& options, Progress& progress) {
  const RunInfo& info = run.info();
  const TickRange range = chosen_ticks(run, options);
  const View view = field_view(run, options, progress);
  Image image = backdrop(view, info, options.bare);
  Canvas canvas(image);
  Inks inks(info);
  paint_paths(canvas, view, run, range, PathStyle::trails, inks, progress);
  if (options.bare) return image;
  draw_header(canvas, view, title_caption(info, options), ticks_caption(range));
  draw_footer(canvas, view, info, inks.legend());
  return image;
}

}  // namespace sortie::preview
