#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/image/color.hpp"

namespace sortie::page {

/// How an open page learns from `preview --watch` that it has been drawn again.
struct WatchLink {
  std::string script;        ///< The name of a file beside the page. Empty without a watch.
  std::int64_t version = 0;  ///< Rises with each drawing.
};

/// The player, round the bytes that `assets/run.js` reads. With none, it shows only what the watch
/// has to say.
std::string player_html(std::string_view title, std::string_view run, const WatchLink& watch);

/// `#rrggbb`.
std::string css_color(canvas::Color color);

}  // namespace sortie::page
