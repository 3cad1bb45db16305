#include "commands/validate/studio_schemas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "formats/files/paths.hpp"
#include "formats/schema/documents.hpp"
#include "formats/schema/lookup/dialect.hpp"
#include "formats/schema/lookup/uri.hpp"
#include "formats/source/text.hpp"
#include "project/paths.hpp"

namespace sortie {
namespace {

struct PrefixedPath {
  std::string prefix;
  std::string path;
};

/// "PREFIX=PATH" or "PATH". A file may have `=` in its own name.
PrefixedPath prefixed_path(const std::string& value, std::string_view flag, std::string_view form) {
  const std::size_t equals = value.find('=');
  if (equals == std::string::npos || disk().is_plain_file(value) || disk().is_folder(value))
    return {{}, value};
  if (equals == 0 || equals + 1 == value.size()) {
    fail_usage(fmt::format("{} {} lacks a part", flag, in_quotes(value)),
               fmt::format("write {}", form));
  }
  return {value.substr(0, equals), value.substr(equals + 1)};
}

/// A glob may match the whole path, or any number of its last steps.
bool matches_end(std::string_view glob, const std::string& path) {
  return matches_path_glob("**/" + path_beside("", glob), path_beside("", path));
}

/// Whether a file is itself a schema, by its "$schema".
bool names_a_draft(const schema::Catalog& catalog, const std::string& path) {
  StringWriter nowhere;
  Files files(nowhere);
  try {
    return files.read_bytes(path).bytes().find("json-schema.org") != std::string_view::npos &&
           schema::standard_dialect(catalog.read(files, path)["$schema"].text());
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

StudioSchemas::StudioSchemas(const ValidateJob& job, const Files& files)
    : job_(job), files_(files.fork(nowhere_)), catalog_(job.jsonc) {
  for (const std::string& value : job.refs) {
    const auto [address, path] = prefixed_path(value, "--ref", "URL=FOLDER");
    if (!disk().is_folder(path))
      files_.read_bytes(path);  // It says why not, and makes the file an input.
    schema_paths_.insert(path_beside("", path));
    if (address.empty()) {
      catalog_.add(path);
    } else {
      catalog_.map(address, path);
    }
  }
  for (const std::string& value : job.schemas) {
    const auto [glob, path] = prefixed_path(value, "--schema", "GLOB=FILE");
    const Compiled& made = compiled(path);
    if (glob.empty()) {
      defaults_.push_back(made.schema.value());
    } else {
      rules_.push_back({glob, path, made.schema.value()});
    }
    schema_paths_.insert(path_beside("", path));
  }
  for (const std::string& path : files_.opened()) schema_paths_.insert(path_beside("", path));
}

const StudioSchemas::Compiled& StudioSchemas::compiled(const std::string& path,
                                                       std::string_view fragment) {
  const auto [entry, is_new] = compiled_.try_emplace({path, std::string(fragment)});
  Compiled& made = entry->second;
  try {
    if (is_new) {
      made.schema = Schema::compile(files_, catalog_.read(files_, path),
                                    {&catalog_, &made.warnings, job_.check_formats, fragment});
    }
  } catch (const Error&) {
    made.error = std::current_exception();
  }
  if (made.error) std::rethrow_exception(made.error);
  return made;
}

bool StudioSchemas::is_schema_or_suite(const std::string& path) const {
  return stem_of(path).ends_with(".schema") || file_name_of(path) == "sortie.suite.json" ||
         schema_paths_.contains(path_beside("", path));
}

bool StudioSchemas::has_ids() const {
  return job_.own_schema || std::ranges::any_of(compiled_, [](const auto& each) {
           return !each.second.schema.value().id_kinds().empty();
         });
}

bool StudioSchemas::takes(const std::string& path) const {
  if (is_schema_or_suite(path)) return false;
  const Syntax syntax = syntax_of(path);
  const bool is_included = std::ranges::any_of(
      job_.includes, [&](const std::string& glob) { return matches_end(glob, path); });
  // `units/*` is not meant for the pictures there, but `*.unit` is meant for what it says.
  const auto is_for_it = [&](const Rule& rule) {
    return (syntax != Syntax::unknown || is_included || !rule.glob.ends_with('*')) &&
           matches_end(rule.glob, path);
  };
  if (std::ranges::any_of(rules_, is_for_it)) return true;
  if (syntax == Syntax::csv) return !defaults_.empty();  // A table cannot name its own schema.
  return (job_.own_schema || !defaults_.empty()) && (is_included || syntax != Syntax::unknown);
}

std::vector<Schema> StudioSchemas::matching(const std::string& path) const {
  std::vector<Schema> found;
  for (const Rule& rule : rules_) {
    if (matches_end(rule.glob, path)) found.push_back(rule.schema);
  }
  return found;
}

Schema StudioSchemas::named_by(const Node& address) {
  if (const auto draft = schema::standard_dialect(address.text())) {
    return Schema::built_in(draft->metaschema());
  }
  const std::string& file = address.span().source->name();
  const std::string_view written = schema::before_fragment(address.text());
  const std::string uri = schema::resolve_uri(schema::file_uri(file), written);
  const std::lock_guard lock(mutex_);
  const std::string path = written.starts_with("res://")
                               ? path_in_project(files_, file, written, address.span())
                               : catalog_.locate(uri, written, address.span());
  if (!disk().is_plain_file(path)) {
    fail(code::kBadSchema, address.span(), "there is no local schema " + in_quotes(written),
         schema::has_scheme(written) ? "nothing is fetched: save it, and give its folder with --ref"
                                     : "a path starts at this file's folder");
  }
  return compiled(path, schema::fragment_of(address.text())).schema.value();
}

Diagnostics StudioSchemas::warnings(std::span<const std::string> checked,
                                    std::span<const std::string> passed_over) const {
  Diagnostics found;
  // Several schemas may refer to one file, whose warnings are shown once.
  std::set<std::tuple<std::string, std::int64_t, std::int64_t>> places;
  for (const auto& [name, made] : compiled_) {
    for (Diagnostic& each : made.warnings.sorted()) {
      if (places.emplace(path_beside("", each.file), each.position.line, each.position.column)
              .second)
        found.add(std::move(each));
    }
  }
  std::set<std::string> read_as_schemas;
  for (const std::string& path : files_.opened()) read_as_schemas.insert(path_beside("", path));
  for (const std::string& path : passed_over) {
    if (syntax_of(path) == Syntax::unknown || is_schema_or_suite(path) ||
        read_as_schemas.contains(path_beside("", path)) || names_a_draft(catalog_, path)) {
      continue;
    }
    found.add(diagnose_file(code::kUncheckedFile, path, 0, "no schema took this file",
                            "give it one with --schema GLOB=FILE"));
  }
  // A list of changed files, as a commit hook gives, need not have one of every sort.
  if (std::ranges::none_of(job_.paths, [](const auto& path) { return disk().is_folder(path); }))
    return found;
  for (const Rule& rule : rules_) {
    const auto is_match = [&](const std::string& path) { return matches_end(rule.glob, path); };
    if (std::ranges::any_of(checked, is_match)) continue;
    found.add(diagnose_file(
        code::kNoEffect, rule.path, 0,
        fmt::format("no file matches {}, so it checks nothing", in_quotes(rule.glob))));
  }
  return found;
}

}  // namespace sortie
