#include "commands/test/report_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/embedded.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "render/page/html.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::suite {
namespace {

using report::escape_markup;

std::string excerpt_html(const TraceExcerpt& excerpt) {
  std::string html = "<div class=\"rows\"><table><tr>";
  for (const std::string& column : excerpt.columns)
    html += "<th>" + escape_markup(column) + "</th>";
  html += "</tr>\n";
  for (std::size_t row = 0; row < excerpt.rows.size(); ++row) {
    const bool marked = row == excerpt.marked_row;
    html += marked ? "<tr class=\"first\">" : "<tr>";
    for (std::size_t column = 0; column < excerpt.columns.size(); ++column) {
      const std::string cell = escape_markup(excerpt.rows[row][column]);
      html += marked && column == excerpt.marked_column ? "<td><mark>" + cell + "</mark></td>"
                                                        : "<td>" + cell + "</td>";
    }
    html += "</tr>\n";
  }
  return html + "</table></div>";
}

std::string figures_html(const review::Cause& cause) {
  std::string rows;
  for (const auto& [input, changes] : cause.figures) {
    rows += "<tr><th>" + escape_markup(input) + "</th><th>old</th><th>new</th></tr>\n";
    for (const review::FigureChange& figure : changes) {
      rows +=
          fmt::format("<tr><td>{}</td><td class=\"old\">{}</td><td class=\"new\">{}</td></tr>\n",
                      escape_markup(figure_name(figure)), escape_markup(figure.old_value),
                      escape_markup(figure.new_value));
    }
  }
  return rows.empty() ? "" : "<table class=\"figures\">" + rows + "</table>\n";
}

std::string later_movers_html(const review::Cause& cause) {
  std::string items;
  for (std::size_t later = 1; later < std::min(cause.movers.size(), kMoversShown); ++later) {
    const review::Mover& mover = cause.movers[later];
    items += fmt::format("<li><b>{}</b> <code>{}</code> {}</li>\n", escape_markup(mover.name),
                         escape_markup(mover.place()), escape_markup(mover.detail));
  }
  if (cause.movers.size() > kMoversShown) items += "<li>and others</li>\n";
  return items.empty() ? "" : "<h3>Also changed</h3><ul>" + items + "</ul>\n";
}

/// With several causes, the first screen names them all.
std::string contents_html(std::span<const review::Cause> causes) {
  if (causes.size() < 2) return {};
  std::string html = "<ol class=\"causes\">\n";
  for (std::size_t index = 0; index < causes.size(); ++index) {
    const review::Cause& cause = causes[index];
    html += fmt::format("<li><a href=\"#cause{}\">{}</a> <code>{}</code> <span>{}</span></li>\n",
                        index + 1, escape_markup(cause.movers.front().name),
                        escape_markup(cause.movers.front().place()),
                        counted(std::ssize(cause.cases), "case"));
  }
  return html + "</ol>\n";
}

std::string page_path(const Verdict& verdict) {
  return fmt::format("runs/{:016x}.html", hash_text(verdict.label));
}

std::string page_link_html(const Verdict& verdict) {
  if (verdict.page.empty()) return {};
  const std::optional<std::int64_t> tick = verdict.first_different_tick;
  return fmt::format("<a class=\"play\" href=\"{}{}\">{}</a>\n", page_path(verdict),
                     tick ? fmt::format("#tick={}", *tick) : "",
                     tick ? fmt::format("Play it from the first difference, at tick {}", *tick)
                          : "Play the new run");
}

class ReportPage {
 public:
  ReportPage(Files& files, const std::string& folder) : files_(files), folder_(folder) {}

  std::string cause_html(const review::Cause& cause, std::size_t number,
                         std::span<const Verdict> verdicts) {
    const review::Mover& first = cause.movers.front();
    std::string html = fmt::format(
        "<section class=\"cause failed\" id=\"cause{}\"><div class=\"what\">\n"
        "<h3>What changed</h3><h2>{} <code>{}</code></h2>\n<p class=\"detail\">{}</p>\n",
        number, escape_markup(first.name), escape_markup(first.place()),
        escape_markup(first.detail));
    const auto played = std::ranges::max_element(cause.cases, {}, [&](std::size_t index) {
      return std::pair(verdicts[index].first_different_tick.has_value(),
                       !verdicts[index].page.empty());
    });
    html += page_link_html(verdicts[*played]) + figures_html(cause) + later_movers_html(cause) +
            "</div>\n";
    if (cause.png != nullptr)
      html += picture_html(fmt::format("cause{}", number), "what differs", *cause.png);
    html += fmt::format("<div class=\"cases\"><h3>It fails {}</h3>\n",
                        counted(std::ssize(cause.cases), "case"));
    for (const std::size_t index : cause.cases) html += case_html(verdicts[index]);
    return html + "</div></section>\n";
  }

  std::string case_html(const Verdict& verdict) {
    const bool passed = verdict.status == Verdict::Status::passed;
    std::string html = fmt::format(
        "<details class=\"{0}\"{1}><summary><span class=\"status\">{0}</span> "
        "<span class=\"label\">{2}</span></summary>\n",
        verdict.status_name(), passed || (verdict.failed() && verdict.review) ? "" : " open",
        escape_markup(verdict.label));
    if (const std::string detail = verdict.detail(false); !detail.empty()) {
      html += "<pre>" + escape_markup(detail) + "</pre>\n";
    }
    if (!verdict.page.empty()) files_.write(folder_ + "/" + page_path(verdict), verdict.page);
    html += page_link_html(verdict);
    if (!verdict.actual.empty()) {
      html += "<div class=\"panels\">";
      if (!passed) html += panel_html(verdict, "expected", verdict.expected);
      html += panel_html(verdict, "actual", verdict.actual);
      if (!passed) html += panel_html(verdict, "difference", verdict.difference);
      html += "</div>\n";
    }
    if (verdict.failed()) {
      html += command_html("To run it", verdict.rerun) + command_html("To accept", verdict.accept);
    }
    return html + "</details>\n";
  }

 private:
  static std::string command_html(std::string_view purpose, const std::string& command) {
    if (command.empty()) return {};
    return fmt::format("<p class=\"command\"><span>{}</span><code>{}</code></p>\n", purpose,
                       escape_markup(command));
  }

  std::string picture_html(const std::string& name, std::string_view alt, const std::string& png) {
    files_.write(fmt::format("{}/pictures/{}.png", folder_, name), png);
    return fmt::format(R"(<a href="pictures/{0}.png"><img src="pictures/{0}.png" alt="{1}"></a>)",
                       name, alt);
  }

  std::string panel_html(const Verdict& verdict, std::string_view role, const Panel& panel) {
    std::string body = "<p class=\"none\">none</p>";
    if (!panel.png.empty()) {
      // Named by a hash, so that no name of the user's becomes a path or a URL.
      body = picture_html(fmt::format("{:016x}-{}", hash_text(verdict.label), role),
                          fmt::format("{} picture", role), panel.png);
    } else if (!panel.excerpt.columns.empty()) {
      body = excerpt_html(panel.excerpt);
    } else if (!panel.text.empty()) {
      body = "<pre>" + escape_markup(panel.text) + "</pre>";
    }
    return fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", role, body);
  }

  Files& files_;
  const std::string& folder_;
};

}  // namespace

void write_report_page(Files& files, const std::string& folder, const std::string& title,
                       std::span<const Verdict> verdicts) {
  std::vector<const Verdict*> ordered;
  for (const Verdict& verdict : verdicts) ordered.push_back(&verdict);
  std::stable_sort(ordered.begin(), ordered.end(),
                   [](const Verdict* a, const Verdict* b) { return a->status < b->status; });

  const std::string tally = tally_line(verdicts);
  std::string html =
      page::html_head(title + ": " + tally, embedded_file("lib/commands/test/assets/report.css"));
  html += fmt::format("<body>\n<header class=\"{}\"><h1>{}</h1><p>{}</p></header>\n<main>\n",
                      !ordered.empty() && ordered.front()->failed() ? "failed" : "passed", tally,
                      escape_markup(title));
  ReportPage page(files, folder);
  const std::vector<review::Cause> causes = causes_of(verdicts);
  html += contents_html(causes);
  for (std::size_t index = 0; index < causes.size(); ++index)
    html += page.cause_html(causes[index], index + 1, verdicts);
  for (const Verdict* verdict : ordered) {
    if (!verdict->failed() || !verdict->review) html += page.case_html(*verdict);
  }
  files.write(folder + "/index.html", html + "</main>\n</body>\n</html>\n");
}

}  // namespace sortie::suite
