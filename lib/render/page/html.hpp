#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sortie::page {

/// How an open page learns from `preview --watch` that it has been drawn again.
struct WatchLink {
  std::string script;        ///< The name of a file beside the page. Empty without a watch.
  std::int64_t version = 0;  ///< Rises with each drawing.
};

/// The player, round the bytes that `assets/run.js` reads. With none, it shows only what the watch
/// has to say.
std::string player_html(std::string_view title, std::string_view run, const WatchLink& watch);

/// What comes before `<body>` in the player, a gallery and a report. `title` is plain text.
std::string html_head(std::string_view title, std::string_view style);

}  // namespace sortie::page
