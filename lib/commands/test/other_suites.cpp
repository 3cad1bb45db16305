#include "commands/test/other_suites.hpp"

#include <algorithm>

#include "commands/test/golden_folder.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/file_system.hpp"
#include "formats/files/paths.hpp"

namespace sortie::suite {
namespace {

bool keeps_goldens(const CaseEntry& entry) {
  return entry.writes_trace() || entry.run == CaseEntry::Run::preview;
}

/// The golden folder of the file at `path`, if that is a suite and has any use for one.
std::optional<std::string> golden_folder_of(const std::string& path) {
  StringWriter unused;
  Files files(unused);
  Diagnostics ignored;
  Progress silent;
  Context aside{files, ignored, unused, silent};
  std::optional<std::string> folder;
  attempt(ignored, [&] {
    const Input input = read_input(path, {}, {}, aside);
    if (input.kind == nullptr || input.kind->name != "suite") return Outcome::no;
    const SuiteFile suite = load_suite(input, ignored);
    if (std::any_of(suite.entries.begin(), suite.entries.end(), keeps_goldens))
      folder = suite.golden;
    return Outcome::yes;
  });
  return folder;
}

}  // namespace

std::optional<std::string> suite_sharing_goldens(const SuiteFile& suite) {
  for (const std::string& path : disk().expand_path_glob(path_beside(suite.path, "*.json"))) {
    if (os::real_path(path) == os::real_path(suite.path)) continue;
    const std::optional<std::string> other = golden_folder_of(path);
    if (other &&
        (GoldenFolder(suite.golden).holds(*other) || GoldenFolder(*other).holds(suite.golden))) {
      return path;
    }
  }
  return std::nullopt;
}

}  // namespace sortie::suite
