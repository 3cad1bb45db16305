#include "commands/record/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"

namespace sortie::record {
namespace {

template <class Entries>
std::int64_t count_reached(const Entries& entries) {
  return std::ranges::count_if(entries, [](const auto& entry) { return entry.second; });
}

}  // namespace

void ScriptCoverage::add(const std::string& file, std::span<const ProbedLine> lines,
                         std::string_view reached) {
  if (lines.empty()) return;
  const std::lock_guard lock(mutex_);
  Script& script = scripts_[file];
  for (const ProbedLine& each : lines) {
    const std::size_t byte = each.probe / 8;
    const bool ran = byte < reached.size() && (reached[byte] >> each.probe % 8 & 1) != 0;
    bool& known = each.function.empty() ? script.lines[each.line]
                                        : script.functions[{each.line, each.function}];
    known |= ran;
  }
}

std::string ScriptCoverage::lcov() const {
  const std::lock_guard lock(mutex_);
  std::string text;
  for (const auto& [file, script] : scripts_) {
    text += fmt::format("TN:\nSF:{}\n", report::escape_line(file));
    std::set<std::string> names;
    std::string counts;
    for (const auto& [function, ran] : script.functions) {
      // Inner classes may repeat a name, which lcov would take for one function.
      const auto& [line, own] = function;
      const std::string name = names.insert(own).second ? own : fmt::format("{}@{}", own, line);
      text += fmt::format("FN:{},{}\n", line, name);
      counts += fmt::format("FNDA:{:d},{}\n", ran, name);
    }
    text += fmt::format("{}FNF:{}\nFNH:{}\n", counts, script.functions.size(),
                        count_reached(script.functions));
    for (const auto& [line, ran] : script.lines) text += fmt::format("DA:{},{:d}\n", line, ran);
    text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", script.lines.size(),
                        count_reached(script.lines));
  }
  return text;
}

ScriptCoverage::Totals ScriptCoverage::totals() const {
  const std::lock_guard lock(mutex_);
  Totals totals;
  for (const auto& [file, script] : scripts_) {
    const std::int64_t own = count_reached(script.lines);
    totals.lines += std::ssize(script.lines);
    totals.reached += own;
    if (own == 0) totals.idle.push_back(file);
  }
  return totals;
}

std::string ScriptCoverage::summary() const {
  const auto [lines, reached, idle_files] = totals();
  std::string idle;
  for (const std::string& file : idle_files)
    idle += fmt::format("never ran: {}\n", report::escape_line(file));
  if (lines == 0) return "coverage: no game with GDScript was played\n";
  // Rounded down, so that 100% means every line.
  const std::int64_t tenths = 1000 * reached / lines;
  return fmt::format("coverage: {} of {} ran ({}.{}%)\n{}", with_commas(reached),
                     counted(lines, "line"), tenths / 10, tenths % 10, idle);
}

}  // namespace sortie::record
