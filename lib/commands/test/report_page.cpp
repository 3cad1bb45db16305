#include "commands/test/report_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/report/escape.hpp"
#include "formats/source/embedded.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::suite {
namespace {

using report::escape_markup;

/// In the order of `Verdict::Status`.
constexpr std::array<std::string_view, 3> kStatusWords{"failed", "updated", "passed"};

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

class ReportPage {
 public:
  ReportPage(Files& files, const std::string& folder) : files_(files), folder_(folder) {}

  std::string case_html(const Verdict& verdict) {
    const std::string_view status = kStatusWords[static_cast<std::size_t>(verdict.status)];
    const bool passed = verdict.status == Verdict::Status::passed;
    std::string html = fmt::format(
        "<details class=\"{0}\"{1}><summary><span class=\"status\">{0}</span> "
        "<span class=\"label\">{2}</span></summary>\n",
        status, passed ? "" : " open", escape_markup(verdict.label));
    if (const std::string detail = verdict.detail(false); !detail.empty()) {
      html += "<pre>" + escape_markup(detail) + "</pre>\n";
    }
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

  std::string panel_html(const Verdict& verdict, std::string_view role, const Panel& panel) {
    std::string body = "<p class=\"none\">none</p>";
    if (!panel.png.empty()) {
      // Named by a hash, so that no name of the user's becomes a path or a URL.
      const std::string name =
          fmt::format("pictures/{:016x}-{}.png", hash_text(verdict.label), role);
      files_.write(folder_ + "/" + name, panel.png);
      body = fmt::format(R"(<a href="{0}"><img src="{0}" alt="{1} picture"></a>)", name, role);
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

  std::string html = fmt::format(
      R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}: {1}</title>
<style>
{2}</style>
</head>
<body>
<header class="{3}"><h1>{1}</h1><p>{0}</p></header>
<main>
)",
      escape_markup(title), tally_line(verdicts),
      embedded_file("lib/commands/test/assets/report.css"),
      !ordered.empty() && ordered.front()->failed() ? "failed" : "passed");
  ReportPage page(files, folder);
  for (const Verdict* verdict : ordered) html += page.case_html(*verdict);
  files.write(folder + "/index.html", html + "</main>\n</body>\n</html>\n");
}

}  // namespace sortie::suite
