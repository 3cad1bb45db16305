#include <fmt/core.h>

#include <algorithm>

#include "commands/test/verdict.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"

namespace sortie::suite {
namespace {

using report::markdown_code;

/// Of causes, and of the cases under each. A pull request takes only so much text.
constexpr std::size_t kMostListed = 20;

std::string rest_line(std::size_t count, std::size_t shown) {
  return count > shown ? fmt::format("- and {} more\n", count - shown) : "";
}

std::string cause_markdown(const review::Cause& cause, std::span<const Verdict> verdicts) {
  const review::Mover& first = cause.movers.front();
  std::string text =
      fmt::format("\n### {} at {}\n\n", markdown_code(first.name), markdown_code(first.place()));
  if (!first.detail.empty()) text += "- Changed: " + markdown_code(mover_text(first)) + "\n";
  for (std::size_t later = 1; later < std::min(cause.movers.size(), kMoversShown); ++later) {
    text += fmt::format("- Then {} at {}\n", markdown_code(mover_text(cause.movers[later])),
                        markdown_code(cause.movers[later].place()));
  }
  text += rest_line(cause.movers.size(), kMoversShown);
  for (const auto& [input, changes] :
       std::span(cause.figures).first(std::min(cause.figures.size(), kMostListed))) {
    text += "- In " + markdown_code(input) + ":\n";
    for (const review::FigureChange& figure : changes) {
      text += fmt::format("  - {}: {} → **{}**\n", markdown_code(figure_name(figure)),
                          markdown_code(figure.old_value), markdown_code(figure.new_value));
    }
  }
  text += "\nIt fails " + counted(std::ssize(cause.cases), "case") + ":\n\n";
  for (const std::size_t index :
       std::span(cause.cases).first(std::min(cause.cases.size(), kMostListed)))
    text += "- " + markdown_code(verdicts[index].label) + "\n";
  return text + rest_line(cause.cases.size(), kMostListed);
}

}  // namespace

std::string verdicts_as_markdown(const std::string& suite, std::span<const Verdict> verdicts,
                                 const std::string& accept_all) {
  std::string text = fmt::format("## {}: {}\n", markdown_code(suite), tally_line(verdicts));
  const std::vector<review::Cause> causes = causes_of(verdicts);
  for (const review::Cause& cause : std::span(causes).first(std::min(causes.size(), kMostListed)))
    text += cause_markdown(cause, verdicts);
  if (causes.size() > kMostListed)
    text += fmt::format("\n### {} more causes\n", causes.size() - kMostListed);

  std::size_t others = 0;
  for (const Verdict& verdict : verdicts) {
    if (!verdict.failed() || verdict.review || ++others > kMostListed) continue;
    if (others == 1) text += causes.empty() ? "\n" : "\n### Other failures\n\n";
    text +=
        fmt::format("- {}: {}\n", markdown_code(verdict.label), markdown_code(verdict.headline()));
  }
  text += rest_line(others, kMostListed);
  if (!accept_all.empty())
    text += "\nIf the changes are meant: " + markdown_code(accept_all) + "\n";
  return text;
}

}  // namespace sortie::suite
