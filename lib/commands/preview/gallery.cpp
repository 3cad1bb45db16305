#include "commands/preview/gallery.hpp"

#include <fmt/core.h>

#include <array>

#include "formats/source/embedded.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "render/page/html.hpp"

namespace sortie {
namespace {

constexpr std::array<std::string_view, 5> kGalleryFigures{"ticks", "fired", "peak", "hits",
                                                          "score"};

std::string gallery_figures(const GalleryCard& card) {
  std::string list;
  for (const std::string_view name : kGalleryFigures) {
    for (const Figure& figure : card.figures) {
      const auto* count = std::get_if<std::int64_t>(&figure.value);
      if (figure.name != name || count == nullptr) continue;
      list += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name, with_commas(*count));
    }
  }
  return list;
}

std::string gallery_card(const GalleryCard& card) {
  const std::string title = report::escape_markup(card.title);
  const auto url = [](const std::string& file) {
    return report::escape_markup(report::escape_url(file));
  };
  const std::string picture = card.picture.empty()
                                  ? std::string("<p class=\"failed\">Could not be drawn</p>")
                                  : fmt::format(R"(<a href="{}"><img src="{}" alt="{}"></a>)",
                                                url(card.page.empty() ? card.picture : card.page),
                                                url(card.picture), title);
  std::string contents;
  for (const std::string& name : card.contents)
    contents += "<li>" + report::escape_markup(name) + "</li>";
  return fmt::format(
      "<figure{}>{}<figcaption><h2>{} <span>{}</span></h2><dl>{}</dl>{}</figcaption></figure>\n",
      card.wide ? R"( class="wide")" : "", picture, title, report::escape_markup(card.name),
      gallery_figures(card), contents.empty() ? "" : "<ul>" + contents + "</ul>");
}

}  // namespace

std::string gallery_page(std::span<const GalleryCard> cards, std::string_view mode) {
  std::string body;
  for (const GalleryCard& card : cards) body += gallery_card(card);
  return page::html_head("Previews", embedded_file("lib/commands/preview/assets/gallery.css")) +
         fmt::format(R"(<body>
<header><h1>Previews</h1><p>{0} · {1}</p></header>
<main class="{1}">
{2}</main>
</body>
</html>
)",
                     counted(std::ssize(cards), "run"), mode, body);
}

}  // namespace sortie
