#include <fmt/core.h>

#include <algorithm>

#include "commands/diff/comparison.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

std::string event_sentence(const EventMismatch& found) {
  return report::escape_line(found.id.empty() ? found.in_words()
                                              : found.id + " " + found.in_words());
}

std::string event_differences_text(const EventComparison& found, const std::string& expected,
                                   const std::string& actual) {
  constexpr std::size_t kShown = 5;
  const EventMismatch& first = found.firsts.front();
  std::vector<std::string> places;
  for (const auto& [name, line] :
       {std::pair(expected, first.expected_line), std::pair(actual, first.actual_line)}) {
    if (line > 0) places.push_back(fmt::format("{}:{}", report::escape_line(name), line));
  }
  std::string text = fmt::format("first difference: {}\n               at {}\n",
                                 event_sentence(first), listed(places));
  for (std::size_t index = 1; index < std::min(found.firsts.size(), kShown); ++index)
    text += "then: " + event_sentence(found.firsts[index]) + "\n";
  return text + fmt::format(
                    "different: {}, {}\n", counted(found.differences, "event"),
                    first.tick == found.last_different_tick
                        ? fmt::format("at tick {}", first.tick)
                        : fmt::format("from tick {} to {}", first.tick, found.last_different_tick));
}

Json event_mismatch_json(const EventMismatch& found) {
  return {{"tick", found.tick},
          {"id", found.id},
          {"event", found.event},
          {"name", found.name},
          {"expected", found.expected ? Json(*found.expected) : Json()},
          {"actual", found.actual ? Json(*found.actual) : Json()}};
}

}  // namespace

Comparison describe_events(const EventComparison& found, const std::string& expected,
                           const std::string& actual) {
  const bool same = found.firsts.empty();
  return {.same = same,
          .text = same ? fmt::format("same: {}\n", counted(found.rows, "event"))
                       : event_differences_text(found, expected, actual),
          .json = json_line({{"kind", "events"},
                             {"same", same},
                             {"rows", found.rows},
                             {"different", found.differences},
                             {"firsts", json_list(found.firsts, event_mismatch_json)}}) +
                  "\n"};
}

}  // namespace sortie
