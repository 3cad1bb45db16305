#include "commands/diff/diff.hpp"

#include <limits>

#include "command.hpp"
#include "formats/source/text.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_diff(Flags& flags) {
  constexpr double kAny = std::numeric_limits<float>::max();
  auto job = std::make_unique<DiffJob>();
  Tolerances& tolerances = job->tolerances;
  flags.argument("EXPECTED", "A trace, a PNG or a level", job->expected);
  flags.argument("ACTUAL", "Another of the same kind", job->actual);
  flags.number("--abs", "D",
               "Numbers this close agree; for PNGs, each channel, out of 255 (default 0)",
               tolerances.absolute, 0, kAny);
  flags.number("--rel", "R", "Numbers also agree within this part of the larger (default 0)",
               tolerances.relative, 0, 1);
  flags
      .add("--tol", "COLUMN=D", "One column's tolerance, in place of --abs and --rel",
           [&tolerances](const std::string& text) {
             for (const std::string_view part : split(text, ',')) {
               const std::size_t equals = part.rfind('=');
               if (equals == std::string_view::npos) {
                 fail_usage("expected COLUMN=DISTANCE, such as x=0.01, not " + in_quotes(part));
               }
               tolerances.by_column[lower_case(trimmed(part.substr(0, equals)))] =
                   number_value(part.substr(equals + 1), 0, kAny);
             }
           })
      .repeatable = true;
  flags.comma_list("--ignore", "COLUMN,...", "Columns to leave out", tolerances.ignored);
  flags.text("--plot", "FILE.png", "Draw both paths and where they part, or the changed pixels",
             job->plot);
  add_json_flag(flags, job->json);
  flags.choice("--kind", "KIND", "What the files are, if their extensions do not say",
               DiffJob::kSubjectNames, [&subject = job->subject](std::size_t index) {
                 subject = static_cast<DiffJob::Subject>(index);
               });
  return job;
}

}  // namespace

Command diff_command() {
  return {.name = "diff",
          .summary = "Compare two traces, two pictures or two levels",
          .examples = {"sortie init scene -o scene.json", "sortie sim scene.json -o exact.csv",
                       "sortie sim scene.json --precision 2 -o rounded.csv",
                       "sortie diff exact.csv rounded.csv --abs 0.01",
                       "sortie sim scene.json | sortie diff exact.csv - --json"},
          .declare = declare_diff};
}

}  // namespace sortie::cli
