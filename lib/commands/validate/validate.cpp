#include "commands/validate/validate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "commands/report/findings.hpp"
#include "commands/validate/cross_references.hpp"
#include "commands/validate/file_check.hpp"
#include "commands/validate/project_checks.hpp"
#include "commands/validate/shared_tables.hpp"
#include "commands/validate/studio_check.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/kinds/kind.hpp"
#include "os/platform.hpp"
#include "runtime/support/workers.hpp"

namespace sortie {
namespace {

bool is_worth_reading(const Candidate& candidate, const ValidateJob& job,
                      const StudioSchemas* schemas) {
  const std::string& path = candidate.file.path;
  if (candidate.role != ProjectRole::none) return candidate.role == ProjectRole::scene;
  if (candidate.is_named()) return true;
  if (candidate.passed_over || candidate.is_unlisted) return false;
  if (schemas != nullptr) return schemas->takes(path);
  if (job.kind.empty()) return has_known_extension(path);
  const auto& own = kind_named(job.kind).extensions;
  return extension_of(path) == ".json" ||
         std::count(own.begin(), own.end(), extension_of(path)) > 0;
}

// False if the file was passed over.
bool check_by_kind(Candidate& candidate, const ValidateJob& job, Context& context) {
  const std::string& path = candidate.file.path;
  const bool needs_a_kind = candidate.is_named() && candidate.role == ProjectRole::none;
  Input input;
  try {
    input = (needs_a_kind ? read_playable : read_input)(path, job.kind, job.sets, context);
  } catch (const Error&) {
    if (needs_a_kind || !candidate.in_project || !is_json_for_godot(path, context.files)) throw;
    return false;
  }
  candidate.needs_a_stage =
      !input.root["kind"] && (input.kind == nullptr || input.kind->name == "table");
  candidate.has_tables = input.kind != nullptr && input.kind->has_gun_table;
  candidate.is_stage = input.kind != nullptr && input.kind->name == "stage";
  if (input.kind == nullptr && !needs_a_kind) return false;
  const Kind& kind = require_kind(input);
  const bool plays_alone = kind.plays != Kind::Plays::nothing && kind.name != "table";
  if (job.also_run && plays_alone) {
    rehearse(input, context);
  } else {
    (kind.name == "level" ? check_level : kind.check)(input, context);
  }
  return true;
}

Diagnostics diagnostics_for(const ValidateJob& job) {
  Diagnostics empty;
  empty.follow({job.warnings.allowed, job.warnings.denied});  // `--strict` is left to the report.
  return empty;
}

void check_candidate(Candidate& candidate, const ValidateJob& job, StudioSchemas* schemas,
                     const Files& shared_files) {
  candidate.passed_over = !is_worth_reading(candidate, job, schemas);
  if (candidate.passed_over) return;
  StringWriter unused;
  Files files = shared_files.fork(unused);
  Diagnostics found = diagnostics_for(job);
  Progress silent;
  Context context{files, found, unused, silent};
  attempt(found, [&] {
    candidate.passed_over = schemas != nullptr ? !check_by_schema(candidate, *schemas, job, context)
                                               : !check_by_kind(candidate, job, context);
    return Outcome::yes;
  });
  for (const std::string& path : files.opened()) {
    if (candidate.has_tables && path != candidate.file.path) candidate.tables[path];
  }
  for (const auto& [path, key] : found.partial_reads()) candidate.tables[path].insert(key);
  candidate.file.shown = found.sorted();
  candidate.file.errors = found.errors();
  candidate.file.warnings = found.warnings();
  for (Diagnostic& diagnostic : candidate.file.shown) {
    if (diagnostic.file.empty()) diagnostic.file = candidate.file.path;
  }
}

// They go with the first file that was checked, since a report holds nothing but files.
void add_schema_warnings(std::span<Candidate> candidates, const StudioSchemas& schemas,
                         const ValidateJob& job) {
  const auto first = std::ranges::find(candidates, false, &Candidate::passed_over);
  if (first == candidates.end()) return;
  std::vector<std::string> checked;
  std::vector<std::string> passed_over;
  for (const Candidate& each : candidates) {
    (each.passed_over ? passed_over : checked).push_back(each.file.path);
  }
  Diagnostics found = diagnostics_for(job);
  found.merge(schemas.warnings(checked, passed_over));
  const std::vector<Diagnostic> shown = found.sorted();
  first->file.shown.insert(first->file.shown.begin(), shown.begin(), shown.end());
  first->file.errors += found.errors();
  first->file.warnings += found.warnings();
}

bool prevented_the_check(const Diagnostic* diagnostic) {
  return diagnostic->code == &code::kIo || diagnostic->code == &code::kBadSchema ||
         diagnostic->code == &code::kBadSet || diagnostic->code == &code::kMemory;
}

bool has_studio_schemas(const ValidateJob& job) { return !job.schemas.empty() || job.own_schema; }

bool checks_projects(const ValidateJob& job) {
  return !has_studio_schemas(job) && job.kind.empty() && job.sets.empty();
}

/// Sorts the candidates into those that were checked and those that are only named.
report::Findings findings_of(std::span<Candidate> candidates) {
  report::Findings findings;
  for (Candidate& candidate : candidates) {
    const ProjectRole role = candidate.role;
    findings.is_of_a_project |=
        file_name_of(candidate.file.path) == "project.godot" && role == ProjectRole::settings;
    findings.scenes += role == ProjectRole::scene ? 1 : 0;
    findings.scripts += role == ProjectRole::script ? 1 : 0;
    findings.resources += role == ProjectRole::resource ? 1 : 0;
    findings.others +=
        role == ProjectRole::none && !candidate.passed_over && !candidate.is_unlisted ? 1 : 0;
    if (role == ProjectRole::unread && candidate.file.shown.empty()) {
      findings.unread.push_back(candidate.file.path);
    } else if (role != ProjectRole::none || !candidate.passed_over) {
      findings.files.push_back(std::move(candidate.file));
    } else if (!candidate.is_unlisted) {
      findings.passed_over.push_back(candidate.file.path);
    }
  }
  return findings;
}

void require_sound_flags(const ValidateJob& job) {
  if (!job.engine.empty() && !job.in_engine) fail_usage("--engine is for --in-engine");
  if (has_studio_schemas(job) && (job.also_run || !job.kind.empty())) {
    fail_usage(fmt::format("{} takes the place of sortie's own checks",
                           job.own_schema ? "--own-schema" : "--schema"),
               "leave out --kind and --run");
  }
  for (const auto& [flag, is_given] :
       {std::pair("--ref", !job.refs.empty()), std::pair("--include", !job.includes.empty()),
        std::pair("--jsonc", job.jsonc), std::pair("--check-formats", job.check_formats)}) {
    if (is_given && !has_studio_schemas(job)) {
      fail_usage(fmt::format("{} is for schemas of your own", flag),
                 "add --schema or --own-schema");
    }
  }
}

}  // namespace

bool ValidateJob::checks_ids_across_files(const Files& files) const {
  return has_studio_schemas(*this) && StudioSchemas(*this, files).has_ids();
}

Outcome ValidateJob::run(Context& context) const {
  require_sound_flags(*this);
  const auto studio =
      has_studio_schemas(*this) ? std::make_unique<StudioSchemas>(*this, context.files) : nullptr;
  std::vector<Candidate> candidates = candidates_in(paths, excluded);
  ProjectChecks projects(*this, checks_projects(*this) ? candidates : std::span<Candidate>(),
                         context);
  if ((unused || in_engine) && std::ranges::all_of(candidates, [](const Candidate& each) {
        return each.role == ProjectRole::none;
      })) {
    fail_usage(fmt::format("{} is for a Godot project", unused ? "--unused" : "--in-engine"),
               checks_projects(*this) ? "these paths hold no scene or script of one"
                                      : "leave out --schema, --kind and --set");
  }
  std::atomic<std::int64_t> done = 0;
  Workers(os::thread_count(threads)).for_each(candidates.size(), [&](std::size_t index) {
    check_candidate(candidates[index], *this, studio.get(), context.files);
    context.progress.update("files", ++done, std::ssize(candidates));
  });

  if (studio) {
    check_cross_references(candidates, context.files, jsonc);
    add_schema_warnings(candidates, *studio, *this);
  }
  projects.add_findings();
  reconcile_shared_tables(candidates);
  const std::int64_t known =
      baseline.empty() ? 0 : drop_baseline(candidates, baseline, context.files);
  report::Findings findings = findings_of(candidates);
  findings.in_baseline = known;
  findings.strict = warnings.strict;
  findings.color = context.color && output == "-";
  if (findings.files.empty() && findings.unread.empty()) {
    fail_usage(fmt::format("found nothing to check in {}", listed(paths)),
               findings.passed_over.empty()
                   ? ""
                   : (studio ? "neither a glob nor --include takes " : "of no known kind: ") +
                         listed(findings.passed_over));
  }

  const bool invalid = findings.errors() > 0 || (warnings.strict && findings.warnings() > 0);
  for (const Diagnostic* diagnostic : findings.shown()) {
    if (prevented_the_check(diagnostic)) context.diagnostics.add(*diagnostic);
  }
  // A report that held nothing else would only say the same again.
  const bool only_failures = context.diagnostics.has_errors() &&
                             context.diagnostics.errors() >= std::ssize(findings.files);
  const report::Format& chosen = report::formats()[format];
  findings.show_at_most(max_shown.value_or(chosen.max_shown));
  if (!only_failures || format != 0) context.files.write(output, chosen.write(findings));
  if (context.diagnostics.has_errors()) return Outcome::failed;
  return invalid ? Outcome::no : Outcome::yes;
}

}  // namespace sortie
