#include "commands/explore/checks_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/record/record.hpp"
#include "commands/test/plan.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/text.hpp"
#include "project/paths.hpp"

namespace sortie::explore {

ChecksFolder::ChecksFolder(const std::string& path, Context& context)
    : suite_path_(path_beside(path + "/", "sortie.suite.json")), context_(context) {
  old_suite_.golden = path_beside(suite_path_, "golden");
  if (!suite::is_present(suite_path_)) return;
  old_input_ = read_input(suite_path_, "suite", {}, context);
  old_suite_ = load_suite(old_input_, context.diagnostics);
  context.diagnostics.stop_on_errors();
}

std::vector<Attempt> ChecksFolder::old_cases(const CommandLine& command_line) {
  std::vector<Attempt> attempts;
  if (old_input_.source == nullptr) return attempts;
  const suite::GoldenFolder goldens(old_suite_.golden);
  for (const suite::Case& test :
       plan_suite(old_suite_, goldens, command_line, context_.files).cases) {
    const std::unique_ptr<Job> job =
        test.entry->run == CaseEntry::Run::record ? test.job(command_line) : nullptr;
    const auto* record = dynamic_cast<const RecordJob*>(job.get());
    if (record == nullptr || record->seed != 0) continue;
    Attempt& attempt =
        attempts.emplace_back(Attempt{.scene = record::scene_to_play(record->scene, context_.files),
                                      .ticks = record->ticks.value_or(RecordJob::kDefaultTicks)});
    attempt.from = attempt.ticks + 1;
    if (!record->input.empty())
      attempt.input = record::read_input_track(record->input, context_.files);
  }
  return attempts;
}

bool ChecksFolder::is_taken(const std::string& path) const {
  return files_.contains(path) || suite::is_present(path);
}

void ChecksFolder::add_file(const std::string& path, std::string bytes) {
  files_[path] = std::move(bytes);
}

std::string ChecksFolder::add_input(const std::string& stem,
                                    std::span<const record::InputRow> rows) {
  const std::string text = record::input_track_text(rows);
  for (int number = 1;; ++number) {
    std::string path = path_beside(
        suite_path_, number == 1 ? stem + ".csv" : fmt::format("{}-{}.csv", stem, number));
    if (!is_taken(path)) add_file(path, text);
    if ((files_.contains(path) ? files_[path] : context_.files.read_bytes(path).bytes()) == text)
      return path;
  }
}

void ChecksFolder::add_cases(std::span<const NewCase> cases) {
  if (cases.empty()) return;
  const suite::GoldenFolder goldens(old_suite_.golden);
  std::vector<std::string> entries;
  int number = 0;
  for (const NewCase& fresh : cases) {
    const std::string scene = path_from(suite_path_, fresh.scene);
    std::string name, input, trace, events;
    do {
      name = std::to_string(++number);
      input = fmt::format("inputs/{}-{}.csv", stem_of(scene), name);
      trace = goldens.golden_for(scene, "." + name, suite::Product::trace);
      events = goldens.golden_for(scene, "." + name + ".events", suite::Product::trace);
    } while (is_taken(path_beside(suite_path_, input)) || is_taken(trace) || is_taken(events) ||
             std::ranges::count(old_suite_.entries, name, &CaseEntry::name) > 0);
    Json args{"--ticks", std::to_string(fresh.ticks), "--every", std::to_string(fresh.every)};
    if (!fresh.input.empty()) {
      add_file(path_beside(suite_path_, input), record::input_track_text(fresh.input));
      args.insert(args.end(), {"--input", input});
    }
    add_file(trace, fresh.trace);
    add_file(events, fresh.events);
    entries.push_back(json_line(
        {{"files", scene}, {"run", "record"}, {"name", name}, {"abs", 0.01}, {"args", args}}));
  }
  if (old_input_.source == nullptr) {
    if (!is_taken(goldens.format_file()))
      add_file(goldens.format_file(), std::string(suite::GoldenFolder::kFormatText));
    return add_file(suite_path_,
                    fmt::format("{{\n  \"kind\": \"suite\",\n  \"cases\": [\n    {}\n  ]\n}}\n",
                                fmt::join(entries, ",\n    ")));
  }
  std::string text(old_input_.source->bytes());
  const std::span<const Node> old = old_input_.root["cases"].children();
  const std::string joint = text.find("\r\n") == std::string::npos ? ",\n    " : ",\r\n    ";
  const std::string added =
      fmt::format("{}{}", joint.substr(old.empty() ? 1 : 0), fmt::join(entries, joint));
  add_file(suite_path_, text.insert(old.empty() ? old_input_.root["cases"].span().begin + 1
                                                : old.back().span().end,
                                    added));
}

void ChecksFolder::commit() {
  if (files_.empty()) return;
  // Godot would import each CSV file as a translation.
  if (const std::string mark = path_beside(suite_path_, ".gdignore"); !is_taken(mark))
    add_file(mark, "");
  std::vector<std::unique_ptr<Output>> outputs;
  for (const auto& [path, bytes] : files_) {
    const bool is_extended = path == suite_path_ && old_input_.source != nullptr;
    outputs.push_back(context_.files.create(path, is_extended ? InPlace::yes : InPlace::no));
    outputs.back()->write(bytes);
  }
  commit_together(outputs);
}

}  // namespace sortie::explore
