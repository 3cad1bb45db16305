#include "render/preview/captions.hpp"
#include "render/preview/modes/paths.hpp"
#include "render/preview/painter.hpp"

namespace sortie::preview {

Image trails(Playback& playback, const PictureOptions& options, Progress& progress) {
  const Setting& setting = playback.setting();
  const TickRange range = chosen_ticks(playback, options);
  const View view = field_view(playback, options, progress);
  Image image = backdrop(view, setting, options.bare);
  Canvas canvas(image);
  Inks inks(setting);
  paint_paths(canvas, view, playback, range, PathStyle::trails, inks, progress);
  if (options.bare) return image;
  draw_header(canvas, view, title_caption(setting, options), ticks_caption(range));
  draw_footer(canvas, view, setting, inks.legend());
  return image;
}

}  // namespace sortie::preview
