#include "commands/test/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "commands/open_run.hpp"
#include "commands/validate/validate.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "os/native_path.hpp"

namespace sortie::suite {
namespace {

bool has_word(const auto& words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::vector<std::string> case_command(const CaseEntry& entry, const std::string& input) {
  if (entry.run == CaseEntry::Run::tiles)
    return {"tiles", "build", path_argument(input), "--check"};
  return {std::string(entry.run_name()), path_argument(input)};
}

Product product_of(const CaseEntry& entry) {
  if (entry.run == CaseEntry::Run::preview) return Product::picture;
  if (!entry.writes_trace()) return Product::nothing;
  if (has_word(entry.args, "--summary") || has_word(entry.args, "--json")) return Product::summary;
  return has_word(entry.args, "--hash") ? Product::hash : Product::trace;
}

/// Through absolute paths, so that the answer is the same from whatever folder sortie runs in.
std::string path_in_suite(const SuiteFile& suite, const std::string& glob,
                          const std::string& input) {
  namespace fs = std::filesystem;
  if (native_path(glob).has_root_path()) return input;
  const fs::path folder = fs::absolute(native_path(suite.path)).lexically_normal().parent_path();
  return fs::absolute(native_path(input))
      .lexically_normal()
      .lexically_relative(folder)
      .generic_string();
}

void require_outside(const GoldenFolder& goldens, const SuiteFile& suite,
                     const std::string& input) {
  if (!goldens.holds(input)) return;
  fail(code::kGoldenFolder, suite.golden_span,
       fmt::format("the golden folder holds {}, which is an input", in_quotes(input)),
       "move the file, narrow the glob, or give the goldens a folder of their own");
}

Case plan_case(const SuiteFile& suite, const CaseEntry& entry, const GoldenFolder& goldens,
               const std::string& glob, const std::string& input, const std::string& gun) {
  Case test{.entry = &entry,
            .input = input,
            .input_in_suite = path_in_suite(suite, glob, input),
            .product = product_of(entry)};
  test.label = fmt::format("{} {}", entry.run_name(), test.input_in_suite);
  if (!gun.empty()) test.label += " --gun " + gun;
  if (test.product == Product::hash) test.label += " --hash";
  if (test.product == Product::summary) test.label += " --summary";
  if (!entry.name.empty()) test.label += " (" + entry.name + ")";
  require_outside(goldens, suite, input);
  if (!entry.expected.empty()) {
    test.expected = path_beside(suite.path, entry.expected);
    require_outside(goldens, suite, test.expected);
  } else if (test.product != Product::nothing) {
    const std::string name =
        gun.empty() ? entry.name : entry.name + (entry.name.empty() ? "gun" : ".gun") + gun;
    test.golden = goldens.golden_for(test.input_in_suite, name, test.product);
    if (goldens.is_linked(test.golden)) {
      test.fault = diagnose_file(code::kGoldenFolder, test.golden, 0,
                                 "the golden's path passes through a link",
                                 "a golden must be a plain file in the golden folder");
    }
  }
  const Tolerances& limits = entry.tolerances;
  if ((test.product == Product::hash || test.product == Product::summary) &&
      (!entry.expected.empty() || limits.absolute + limits.relative > 0 ||
       !limits.by_column.empty() || !limits.ignored.empty())) {
    test.fault =
        diagnose(code::kUnusedCaseField, entry.span,
                 "with --hash or --summary there is no trace for a tolerance or `expected`");
  }
  return test;
}

constexpr std::string_view kEachGun = "--each-gun";

/// The ids of the guns that a case with `--each-gun` stands for. With none, it gets a fault.
std::vector<std::string> guns_of_case(Case& test, const CommandLine& command_line,
                                      const Files& files) {
  std::vector<std::string> words = test.command;
  std::erase(words, kEachGun);
  if (test.entry->run == CaseEntry::Run::preview) words.insert(words.begin() + 2, {"-o", "-"});
  StringWriter unused;
  Files own = files.fork_read_only(unused);
  Diagnostics found;
  Progress silent;
  Context context{own, found, unused, silent};
  std::vector<std::string> ids;
  attempt(found, [&] {
    const std::optional<Played> played = command_line.parse(words)->played();
    if (!played)
      fail_usage(fmt::format("a {} case has no use for --each-gun", test.entry->run_name()));
    for (const OfferedGun& gun : guns_offered(played->input, played->options, context))
      ids.push_back(gun.id);
    return Outcome::yes;
  });
  for (const Diagnostic& diagnostic : found.sorted()) {
    if (ids.empty() && !test.fault && diagnostic.severity == Severity::error)
      test.fault = diagnostic;
  }
  return ids;
}

bool shares_ids(const Case& test, const CommandLine& command_line, const Files& files) {
  if (test.entry->run != CaseEntry::Run::validate) return false;
  Diagnostics unused;  // Running the case reports bad flags and schemas.
  return attempt(unused, [&] {
           const auto job = command_line.parse(test.command);
           const auto* validate = dynamic_cast<const ValidateJob*>(job.get());
           return validate != nullptr && validate->checks_ids_across_files(files) ? Outcome::yes
                                                                                  : Outcome::no;
         }) == Outcome::yes;
}

/// One run of `validate` on the inputs of all the cases of an entry.
Case joined_case(std::vector<Case> parts) {
  Case whole = parts.front();
  const CaseEntry& entry = *whole.entry;
  whole.label = entry.run_name();
  for (const CaseEntry::Glob& glob : entry.files) whole.label += " " + glob.text;
  if (!entry.name.empty()) whole.label += " (" + entry.name + ")";
  for (const Case& part : std::span(parts).subspan(1)) {
    whole.command.insert(whole.command.end() - std::ssize(entry.args), path_argument(part.input));
  }
  whole.parts = std::move(parts);
  return whole;
}

/// Names that differ only in case are one file on Windows and macOS.
void fault_shared_goldens(std::vector<Case>& cases) {
  std::map<std::string, Case*> owners;
  for (Case& test : cases) {
    if (test.golden.empty()) continue;
    const auto [owner, is_new] = owners.emplace(lower_case(test.golden), &test);
    if (is_new) continue;
    test.fault =
        diagnose(code::kCaseFailed, test.entry->span,
                 fmt::format("two cases have the golden {}: {} and {}", in_quotes(test.golden),
                             in_quotes(owner->second->label), in_quotes(test.label)),
                 "give one of them a \"name\"");
    owner->second->fault = test.fault;
  }
}

}  // namespace

Tolerances Case::tolerances() const {
  Tolerances tolerances = entry->tolerances;
  // A recording may lack columns, but a golden that does has stopped guarding them.
  tolerances.extra_columns = golden.empty();
  return tolerances;
}

bool Case::matches(const std::string& glob) const {
  const std::string file_name = native_path(input).filename().string();
  return matches_glob(glob, label) || matches_glob(glob, input_in_suite) ||
         matches_path_glob(glob, input_in_suite) || matches_glob(glob, input) ||
         matches_glob(glob, file_name) ||
         (!entry->name.empty() && matches_glob(glob, entry->name)) ||
         std::ranges::any_of(parts, [&](const Case& part) { return part.matches(glob); });
}

Plan plan_suite(const SuiteFile& suite, const GoldenFolder& goldens,
                const CommandLine& command_line, const Files& files) {
  require_outside(goldens, suite, suite.path);
  Plan plan;
  std::map<std::string, int> uses_of_label;
  for (const CaseEntry& entry : suite.entries) {
    std::set<std::string> taken;
    const std::ptrdiff_t first = std::ssize(plan.cases);
    const std::vector<std::string> arguments =
        command_line.with_paths_beside(suite.path, case_command(entry, ""), entry.args);
    for (const CaseEntry::Glob& glob : entry.files) {
      const std::string pattern = path_beside(suite.path, glob.text);
      const std::vector<std::string> inputs =
          entry.run == CaseEntry::Run::validate && disk().is_folder(pattern)
              ? std::vector{pattern}
              : disk().expand_path_glob(pattern);
      if (inputs.empty()) {
        plan.empty_globs.push_back(
            {fmt::format("{} {}", entry.run_name(), glob.text),
             diagnose(code::kMissingFile, glob.span, "no file matches " + in_quotes(glob.text),
                      disk().is_folder(pattern) ? "that is a folder: add a glob, such as /*.json"
                                                : "paths are relative to the suite")});
      }
      for (const std::string& input : inputs) {
        if (!taken.insert(input).second) continue;
        Case whole = plan_case(suite, entry, goldens, glob.text, input, "");
        whole.command = case_command(entry, input);
        whole.command.insert(whole.command.end(), arguments.begin(), arguments.end());
        const std::vector<std::string> guns = has_word(entry.args, kEachGun)
                                                  ? guns_of_case(whole, command_line, files)
                                                  : std::vector<std::string>();
        for (const std::string& gun : guns) {
          Case& test =
              plan.cases.emplace_back(plan_case(suite, entry, goldens, glob.text, input, gun));
          std::ranges::replace_copy(whole.command, std::back_inserter(test.command), kEachGun,
                                    "--gun=" + gun);
        }
        if (guns.empty()) plan.cases.push_back(std::move(whole));
      }
    }
    if (taken.size() > 1 && shares_ids(plan.cases.back(), command_line, files)) {
      Case whole = joined_case({plan.cases.begin() + first, plan.cases.end()});
      plan.cases.erase(plan.cases.begin() + first, plan.cases.end());
      plan.cases.push_back(std::move(whole));
    }
  }
  for (Case& test : plan.cases) {
    if (const int uses = ++uses_of_label[test.label]; uses > 1)
      test.label += fmt::format(" #{}", uses);
  }
  fault_shared_goldens(plan.cases);
  return plan;
}

}  // namespace sortie::suite
