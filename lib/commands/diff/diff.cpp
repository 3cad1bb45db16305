#include "commands/diff/diff.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/diff/comparison.hpp"
#include "commands/png_name.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"
#include "formats/image/png.hpp"
#include "formats/source/text.hpp"
#include "load/kinds/kind.hpp"

namespace sortie {
namespace {

using Subject = DiffJob::Subject;

/// None for a name that says nothing, such as a pipe's. It never looks inside: a pipe can be read
/// only once, and a trace that has lost its header must not pass for a grid of numbers.
std::optional<Subject> subject_by_name(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension == ".csv" || extension == ".tsv") return Subject::trace;
  if (extension == ".png") return Subject::picture;
  const std::vector<std::string_view>& levels = kind_named("level").extensions;
  const bool is_level = extension == ".json" || extension == ".tmj" || extension == ".ldtk" ||
                        std::find(levels.begin(), levels.end(), extension) != levels.end();
  return is_level && extension != ".txt" ? std::optional(Subject::level) : std::nullopt;
}

Subject subject_of(const DiffJob& job) {
  if (job.subject) return *job.subject;
  const std::optional<Subject> first = subject_by_name(job.expected);
  const std::optional<Subject> second = subject_by_name(job.actual);
  if (first == Subject::level || second == Subject::level) return Subject::level;
  if (first && second && first != second) {
    fail_usage("cannot compare a trace with a picture", "if both are levels, add --kind level");
  }
  return first.value_or(second.value_or(Subject::trace));
}

void refuse_unused_flags(const DiffJob& job, Subject subject) {
  const auto refuse = [&](bool given, std::string_view flag) {
    if (!given) return;
    fail_usage(fmt::format("{} means nothing for {}s", flag,
                           DiffJob::kSubjectNames[static_cast<std::size_t>(subject)]));
  };
  if (subject == Subject::trace) return;
  refuse(job.tolerances.relative != 0, "--rel");
  refuse(!job.tolerances.by_column.empty(), "--tol");
  refuse(!job.tolerances.ignored.empty(), "--ignore");
  refuse(subject == Subject::level && job.tolerances.absolute != 0, "--abs");
}

Comparison compare_subjects(const DiffJob& job, Subject subject, Context& context) {
  Files& files = context.files;
  const Illustrate illustrate = job.plot.empty() ? Illustrate::no : Illustrate::yes;
  if (subject == Subject::level) {
    return diff_levels(files, context.diagnostics, job.expected, job.actual, illustrate);
  }
  if (subject == Subject::picture) {
    const Image expected = canvas::decode_png(files.read_bytes(job.expected).bytes(), job.expected);
    const Image actual = canvas::decode_png(files.read_bytes(job.actual).bytes(), job.actual);
    return diff_pictures(expected, actual, job.tolerances.absolute, illustrate);
  }
  const auto input = [&](const std::string& path) -> TraceInput {
    const bool is_pipe = path == "-" || is_special_file(path);
    if (is_pipe && illustrate == Illustrate::yes) return {path, files.read_bytes(path).bytes()};
    return {path};
  };
  const TraceInput expected = input(job.expected);
  const TraceInput actual = input(job.actual);
  return diff_traces(files, expected, actual, job.tolerances, illustrate);
}

}  // namespace

Outcome DiffJob::run(Context& context) const {
  if (expected == "-" && actual == "-") fail_usage("only one of the two can be standard input");
  require_png_name("--plot", plot);
  const Subject compared = subject_of(*this);
  refuse_unused_flags(*this, compared);
  const Comparison comparison = compare_subjects(*this, compared, context);
  if (!plot.empty()) {
    if (!comparison.plot) fail_usage("--plot needs the columns x and y in both traces");
    context.files.write(plot, canvas::encode_png(*comparison.plot));
  }
  Writer& findings = plot == "-" ? context.notes : context.files.standard_output();
  findings.write(json ? comparison.json : comparison.text);
  return comparison.same ? Outcome::yes : Outcome::no;
}

}  // namespace sortie
