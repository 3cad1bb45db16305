#include "render/page/html.hpp"

#include <fmt/core.h>

#include "formats/source/embedded.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "load/level/byte_coding.hpp"
#include "render/canvas/css_color.hpp"
#include "render/preview/theme.hpp"

namespace sortie::page {
namespace {

std::string_view player_asset(std::string_view name) {
  return embedded_file(fmt::format("lib/render/page/assets/{}", name));
}

/// A page on the disk cannot import, so the modules become one, each after those that it uses.
std::string player_script() {
  std::string script;
  for (const char* name : {"dom", "column", "reel", "events", "run", "view", "shapes", "sprites",
                           "painter", "timebar", "panels", "player", "controls", "watch", "main"}) {
    for (const std::string_view line : split(player_asset(fmt::format("{}.js", name)), '\n')) {
      if (!line.starts_with("import ")) (script += line) += '\n';
    }
  }
  return script;
}

/// The pictures' colours, as CSS variables.
std::string theme_variables() {
  using namespace preview::theme;
  std::string text;
  for (const auto& [name, color] :
       std::initializer_list<std::pair<const char*, canvas::Color>>{{"ground", kGround},
                                                                    {"paper", kPaper},
                                                                    {"grid", kGrid},
                                                                    {"rule", kRule},
                                                                    {"text", kText},
                                                                    {"muted", kMuted},
                                                                    {"wall", kWall},
                                                                    {"player", kPlayer},
                                                                    {"alarm", kAlarm},
                                                                    {"slot", kSlot},
                                                                    {"lock", kLock},
                                                                    {"intent", kIntent},
                                                                    {"expected", kExpected},
                                                                    {"actual", kActual}}) {
    text += fmt::format(" --{}: {};", name, css_color(color));
  }
  return text;
}

}  // namespace

std::string html_head(std::string_view title, std::string_view style) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{}</style>
</head>
)",
                     report::escape_markup(title), style);
}

std::string player_html(std::string_view title, std::string_view run, const WatchLink& watch) {
  std::string html = html_head(
      title, fmt::format(":root {{{} }}\n{}", theme_variables(), player_asset("player.css")));
  html += fmt::format(R"(<body data-watch="{}" data-version="{}">
{}<script type="module">
{}</script>
<script type="application/octet-stream" id="run">)",
                      report::escape_markup(report::escape_url(watch.script)), watch.version,
                      player_asset("player.html"), player_script());
  // In base64, no name of the user's can end the element.
  if (!run.empty()) level::append_base64(html, level::compressed(run, level::Compression::zlib));
  return html += "</script>\n</body>\n</html>\n";
}

}  // namespace sortie::page
