#include "commands/record/play_report.hpp"

#include <fmt/format.h>

#include "commands/record/copy/cache_files.hpp"
#include "commands/record/overlay/rewrite.hpp"
#include "formats/json/json.hpp"
#include "formats/source/text.hpp"

namespace sortie::record {
namespace {

std::vector<std::string> texts_of(const Node& list) {
  std::vector<std::string> texts;
  for (const Node& item : list.children()) texts.emplace_back(item.text());
  return texts;
}

Refusal refusal_of(const Node& entry) {
  const std::vector<std::string> known = texts_of(entry["known"]);
  return {static_cast<std::size_t>(entry["row"].integer()), std::string(entry["message"].text()),
          known.empty() ? "" : suggestion(entry["word"].text(), known, entry["plural"].text())};
}

void read_report_entry(const Node& entry, PlayReport& report) {
  const std::string_view kind = entry["kind"].text();
  const std::int64_t tick = entry["tick"].integer();
  if (kind == "start") {
    report.tick_rate = entry["tick_rate"].integer();
  } else if (kind == "new_tick_rate") {
    report.uses.push_back(
        {.cause = fmt::format("changes to {} ticks a second at tick {}, and speeds are still "
                              "given for the first rate",
                              entry["tick_rate"].integer(), tick),
         .tick = tick});
  } else if (kind == "refusal" && !report.refusal) {
    report.refusal = refusal_of(entry);
  } else if (const auto cause = static_cast<std::size_t>(entry["cause"].integer());
             kind == "use" && cause < unfaithful_uses().size()) {
    report.uses.push_back({std::string(unfaithful_uses()[cause].cause),
                           std::string(entry["file"].text()), entry["line"].integer(), tick});
  } else if (kind == "input") {
    report.captured.push_back({tick, std::string(entry["action"].text()),
                               entry["strength"].number(), entry["place"].as_point()});
  } else if (kind == "unmatched") {
    report.unmatched_nodes = texts_of(entry["nodes"]);
    report.unmatched_groups = texts_of(entry["groups"]);
  }
}

}  // namespace

PlayReport read_play_report(const std::string& folder) {
  PlayReport report{.reached_probes = read_start(folder + "/probes")};
  StringWriter unused;
  Files files(unused);
  const Source& source = files.hold(folder + "/report", read_start(folder + "/report"));
  for (std::size_t begin = 0, end = 0;
       (end = source.bytes().find('\n', begin)) != std::string_view::npos; begin = end + 1) {
    read_report_entry(parse_json(files, source.span(begin, end)), report);
  }
  return report;
}

}  // namespace sortie::record
