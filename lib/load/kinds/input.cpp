#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/csv/csv.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/source/git_leftovers.hpp"
#include "formats/source/override.hpp"
#include "formats/source/text.hpp"
#include "load/kinds/code_index.hpp"
#include "load/kinds/kind.hpp"
#include "load/stage/tables/tables.hpp"

namespace sortie {

namespace {

bool claims(const Kind& kind, std::string_view extension) {
  return std::find(kind.extensions.begin(), kind.extensions.end(), extension) !=
         kind.extensions.end();
}

std::vector<const Kind*> claimants_of(std::string_view extension) {
  std::vector<const Kind*> found;
  for (const Kind& kind : kinds()) {
    if (claims(kind, extension)) found.push_back(&kind);
  }
  return found;
}

// Standard input has no extension, and BulletML is often saved under others.
std::string format_of(const Input& input) {
  const std::string_view text = input.source->bytes().substr(input.source->text_begin());
  const std::string extension = extension_of(input.path);
  const bool is_markup = trimmed(text).starts_with('<') && !trimmed(text).starts_with("<<");
  return is_markup && extension != ".json" && claimants_of(extension).empty() ? ".xml" : extension;
}

const Kind* find_kind(std::string_view name) {
  for (const Kind& kind : kinds()) {
    if (same_word(kind.name, name)) return &kind;
  }
  return nullptr;
}

const Kind* recognised_kind(const Input& input) {
  const Node& stated = input.root["kind"];
  if (const Kind* kind = find_kind(stated.text())) return kind;
  const std::string format = format_of(input);
  for (const Kind& kind : kinds()) {
    if (kind.recognises == nullptr) continue;
    if ((input.root || claims(kind, format)) && kind.recognises(input)) return &kind;
  }
  // Its own schema will point out the slip.
  const auto near = nearest_word(stated.text(), kind_names());
  return near ? find_kind(*near) : nullptr;
}

void apply_set(Input& input, const std::string& set, Files& files) {
  const auto defers = input.kind != nullptr ? input.kind->defers_set : nullptr;
  if (defers != nullptr && defers(input.root, set)) return input.deferred_sets.push_back(set);
  if (!input.root) fail_file(code::kBadSet, input.path, "--set changes only JSON and tables");
  input.root = with_override(files, input.root, set);
}

void apply_allow_list(const Node& list, Diagnostics& diagnostics) {
  for (const Node& code : list.is_list() ? list.children() : std::span<const Node>()) {
    if (!code.is_string()) continue;
    attempt(diagnostics, [&] {
      require_warning_code(code.text(), code.span());
      diagnostics.allow(code.text());
      return Outcome::yes;
    });
  }
}

}  // namespace

std::vector<std::string> kind_names() {
  std::vector<std::string> names;
  for (const Kind& kind : kinds()) names.emplace_back(kind.name);
  std::sort(names.begin(), names.end());
  return names;
}

const Kind& kind_named(std::string_view name) {
  if (const Kind* kind = find_kind(name)) return *kind;
  fail_usage("there is no kind " + in_quotes(name), suggestion(name, kind_names(), "kinds"));
}

bool has_known_extension(std::string_view path) {
  const std::string extension = extension_of(path);
  return extension == ".json" || !claimants_of(extension).empty();
}

Input read_input(const std::string& path, std::string_view kind, std::span<const std::string> sets,
                 Context& context) {
  Input input{path, &context.files.read_bytes(path)};
  const Kind* asked = kind.empty() ? nullptr : &kind_named(kind);
  const std::string format = format_of(input);
  if (asked != nullptr ? !claims(*asked, format) : claimants_of(format).empty()) {
    require_utf8(*input.source);
    input.root = parse_json(context.files, *input.source);
  }
  input.kind = asked != nullptr ? asked : recognised_kind(input);
  for (const std::string& set : sets) {
    apply_set(input, set, context.files);
    if (input.kind == nullptr) input.kind = recognised_kind(input);
  }
  if (input.kind != nullptr) apply_allow_list(input.root["allow"], context.diagnostics);
  return input;
}

Input recorded_input(std::shared_ptr<const Spool> recording, Files& files) {
  const Source& source = files.hold(recording->name(), {});
  return {.path = source.name(),
          .source = &source,
          .kind = &kind_named("scene"),
          .recording = std::move(recording)};
}

Input read_playable(const std::string& path, std::string_view kind,
                    std::span<const std::string> sets, Context& context) {
  Files& files = context.files;
  const std::string extension = extension_of(path);
  // A trace may be too large to hold, so only its top is looked at. A pipe cannot be read twice.
  const bool is_piped = path == "-" || is_special_file(path);
  if (!kind.empty() || (!is_piped && extension != ".csv" && extension != ".tsv")) {
    return read_input(path, kind, sets, context);
  }
  std::string head(is_piped ? 0 : std::size_t{1} << 16, '\0');
  if (!is_piped) head.resize(files.stream(path)->read(head));
  const Source& top = is_piped ? files.read_bytes(path) : files.hold(path, std::move(head));
  const bool is_json = trimmed(top.bytes().substr(top.text_begin())).find_first_of("{[<") == 0;
  if (is_json || !csv_top_names(top, std::array<std::string_view, 1>{"tick"}) ||
      stage::csv_holds_table(top)) {
    return read_input(path, kind, sets, context);
  }
  const std::string lone_id = is_piped ? "trace" : stem_of(path);
  const auto spool = [&](std::unique_ptr<Reader> reader) {
    return spool_trace(std::move(reader), top.name(), lone_id);
  };
  if (!sets.empty()) {
    fail_file(code::kBadSet, top.name(), "--set cannot change a trace",
              "give its rate with --tick-rate, or name it as the recording of a scene");
  }
  return recorded_input(is_piped ? spool(std::make_unique<BytesReader>(top.bytes()))
                                 : files.streamed<std::shared_ptr<const Spool>>(path, {}, spool),
                        files);
}

const Kind& require_kind(const Input& input) {
  if (input.kind != nullptr) return *input.kind;
  refuse_lfs_pointer(*input.source);
  if (const Node& stated = input.root["kind"]) {
    fail(code::kUnknownKind, stated.span(), "there is no kind " + describe(stated),
         suggestion(stated.text(), kind_names(), "kinds"));
  }
  // The one reader of this format can say what is wrong better than we can here.
  const std::vector<const Kind*> claimants = claimants_of(format_of(input));
  if (!input.root && claimants.size() == 1) return *claimants.front();
  const std::size_t start = input.source->text_begin();
  fail(code::kUnknownKind, input.root ? input.root.span() : input.source->span(start, start),
       "this file is of no known kind",
       fmt::format("{}pass --kind: {}", input.root ? R"(add a "kind", or )" : "",
                   listed(kind_names(), "or")));
}

const Kind& require_playable(const Input& input) {
  const Kind& kind = require_kind(input);
  if (kind.plays == Kind::Plays::nothing) {
    fail_file(code::kUnknownKind, input.source->name(),
              fmt::format("a {} cannot be played", kind.name),
              "this command takes a scene, a gun, a stage, BulletML or a trace");
  }
  return kind;
}

}  // namespace sortie
