#include "commands/validate/validate.hpp"

#include "command.hpp"
#include "commands/report/findings.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {
namespace {

void declare_schema_flags(Flags& flags, ValidateJob& job) {
  const auto names_files = [](Flag& flag) { flag.reads_file = flag.has_prefix = true; };
  names_files(flags.texts("--schema", "[GLOB=]FILE",
                          "Check JSON, YAML or CSV against this JSON Schema instead", job.schemas));
  flags.toggle("--own-schema", "Check each file against the local schema that its $schema names",
               job.own_schema);
  names_files(flags.texts("--ref", "[URL=]PATH", "A file or folder of schemas that a $ref may name",
                          job.refs));
  flags.texts("--include", "GLOB", "In a folder, check these files as well as JSON, YAML and CSV",
              job.includes);
  flags.toggle("--jsonc", "Allow comments and trailing commas in JSON", job.jsonc);
  flags.toggle("--check-formats", "Make a broken format, such as date or uri, an error",
               job.check_formats);
}

std::unique_ptr<Job> declare_validate(Flags& flags) {
  auto job = std::make_unique<ValidateJob>();
  std::vector<std::string_view> formats;
  for (const report::Format& format : report::formats()) formats.push_back(format.name);

  flags.argument("PATH", "Files and folders; - is standard input", job->paths);
  add_format_flags(flags, formats, [&chosen = job->format](std::size_t index) { chosen = index; });
  flags.text("-o,--output", "FILE", "Write the findings here, not to standard output", job->output);
  flags.toggle("--run", "Also play each file, to check its budgets and expectations",
               job->also_run);
  add_exclude_flag(flags, "Leave out these files or folders", job->excluded);
  flags
      .text("--baseline", "FILE", "Report only what this earlier JSON report does not have",
            job->baseline)
      .reads_file = true;
  flags.toggle("--unused", "In a Godot project, also warn of files that nothing leads to",
               job->unused);
  flags.toggle(
      "--in-engine",
      "Also have Godot compile each script and load each scene; this runs the project's code",
      job->in_engine);
  flags.text(
      "--engine", "PATH",
      "The Godot for --in-engine (default: $SORTIE_GODOT, then godot, godot4, godot3-server)",
      job->engine);
  declare_schema_flags(flags, *job);
  flags.integer("--max-diagnostics",
                "Show this many, then a count (default 100; 10,000 for json, sarif and junit)",
                job->max_shown, 1, INT32_MAX);
  add_input_flags(flags, job->kind, job->sets);
  add_threads_flag(flags, job->threads);
  return job;
}

}  // namespace

Command validate_command() {
  return {"validate",
          "Check a Godot project, or files and folders, and report every problem",
          {"sortie init stage -o data/stage.json", "sortie validate data --strict --run",
           "sortie validate data --format sarif -o sortie.sarif"},
          declare_validate};
}

}  // namespace sortie::cli
