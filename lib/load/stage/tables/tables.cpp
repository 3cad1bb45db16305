#include "load/stage/tables/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/csv/table.hpp"
#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/schema/schema.hpp"
#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/tables/dialect.hpp"

namespace sortie::stage {
namespace {

constexpr Node kNoNode;
constexpr const char* kTableHint =
    "rows need a gunId, an enemyId, a bulletId, a componentId, or a tick and a type";

bool is_csv_name(std::string_view path) {
  const std::string extension = extension_of(path);
  return extension == ".csv" || extension == ".tsv";
}

bool names_a_table(const Node& root) {
  return root["include"] ||
         std::any_of(kTableKinds.begin(), kTableKinds.end(),
                     [&](const TableKind& kind) { return bool(root[kind.key]); });
}

/// Follows a stage's tables and includes through their files.
class Gatherer {
 public:
  Gatherer(const Origin& origin, Difficulty& difficulty)
      : difficulty_(difficulty),
        files_(origin.files),
        diagnostics_(origin.diagnostics),
        enums_(origin.root["enums"]),
        chain_{path_beside("", origin.source.name())} {}

  Tables tables;

  /// An object that has tables by name, and perhaps includes.
  void take_named(const Node& written, std::string_view schema) {
    const Node& enums = written["enums"] ? written["enums"] : enums_;
    difficulty_.adopt(written);
    Node root = difficulty_.applied_to(written);
    if (const Node queue = root["queue"]; queue.is_list() && enums) {
      root = root.with_member(files_, dialect(kNoNode, enums).with_named_types(queue));
    }
    Schema::built_in(schema).check(root, diagnostics_);
    if (!root.is_object() || has_wrong_key(root, diagnostics_) ||
        (root["items"] && kind_of_rows(root["items"]) == nullptr && diagnostics_.has_errors())) {
      suppress_unknown_id_errors();
    }

    for (const TableKind& kind : kTableKinds) {
      const Node& value = root[kind.key];
      if (value.is_list()) {
        keep(kind, value);
      } else if (value) {
        if (!guarded([&] { take_reference(kind, value, enums); })) tables[kind.id].whole = false;
      }
    }
    if (const TableKind* kind = kind_of_rows(root["items"])) keep(*kind, root["items"]);

    const Node& include = root["include"];
    if (include.is_list()) {
      for (const Node& pattern : include.children()) take_include(pattern);
    } else if (include) {
      take_include(include);
    }
  }

  /// A file that must say for itself which tables it holds.
  void take_file(const Source& source, const Node& root, Span named_at) {
    const Dialect plain = dialect(kNoNode, enums_);
    if (!root) {
      const CsvTable& csv = parse_csv(files_, source, table_marks());
      const TableKind* kind = kind_of_header(csv);
      if (kind == nullptr) fail_no_table(source, named_at);
      return take_csv(*kind, csv, plain);
    }
    const std::string_view declared = root["kind"].text();
    if (same_word(declared, "stage")) return take_named(root, "stage.schema.json");
    if (same_word(declared, "table") || names_a_table(root) ||
        (root["items"] && !root["items"].is_list())) {
      return take_named(root, "table.schema.json#/definitions/tables");
    }
    const Node rows =
        root["gunId"] ? Node::make_list(files_, {&root, 1}, root.span()) : only_list(root);
    if (rows.is_list() && rows.children().empty()) return;
    const TableKind* kind = kind_of_rows(rows);
    if (kind == nullptr) fail_no_table(source, named_at);
    check_and_keep(*kind, rows, plain);
  }

 private:
  Dialect dialect(const Node& reference, const Node& enums) {
    return {reference, enums, files_, diagnostics_};
  }

  [[noreturn]] static void fail_no_table(const Source& source, Span named_at) {
    fail(code::kBadTable, named_at.source != nullptr ? named_at : source.span(0, 0),
         fmt::format("{} holds no table", source.name()), kTableHint);
  }

  /// A file that cannot be read is one mistake among the stage's others.
  template <class Work>
  bool guarded(Work work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      diagnostics_.add(error.diagnostic());
      return false;
    }
  }

  void suppress_unknown_id_errors() {
    for (Table& table : tables.all) table.whole = false;
  }

  void keep(const TableKind& kind, const Node& rows) {
    if (!taken_.emplace(rows.span().source, rows.span().begin).second) return;
    Table& table = tables[kind.id];
    table.given = true;
    for (const Node& row : rows.children()) table.rows.push_back(&row);
  }

  void check_and_keep(const TableKind& kind, const Node& written, const Dialect& dialect) {
    // A file may be both included and named as a table.
    if (taken_.contains({written.span().source, written.span().begin})) return;
    const Node rows = difficulty_.applied_to(
        kind.id == TableId::queue ? dialect.with_named_types(written) : written);
    const Schema& schema = Schema::built_in(kind.row_schema);
    for (const Node& row : rows.children()) {
      if (!diagnostics_.has_error_in(row.span())) schema.check(row, diagnostics_);
    }
    keep(kind, rows);
  }

  void take_csv(const TableKind& kind, const CsvTable& csv, const Dialect& dialect) {
    if (taken_.contains({csv.header.span.source, 0})) return;
    CsvReading reading{[&](std::string_view header) { return dialect.name_of(header, true); }};
    reading.unknown_hint = dialect.unknown_column_hint(csv);
    if (kind.id == TableId::queue) {
      reading.is_open = [&](const Node& event) {
        const std::string_view type = dialect.type_of(event);
        return type == "custom" || type.empty();
      };
    }
    const Node rows = csv_rows(files_, csv, SchemaFields(kind.row_schema), reading, diagnostics_);
    if (!diagnostics_.has_error_in(csv.header.span)) return check_and_keep(kind, rows, dialect);

    // What a row lacks may be in the column that was not understood.
    tables[kind.id].whole = false;
    const Node named = kind.id == TableId::queue ? dialect.with_named_types(rows) : rows;
    for (const Node& row : named.children()) {
      Diagnostics found;
      Schema::built_in(kind.row_schema).check(row, found);
      for (Diagnostic& each : found.sorted()) {
        if (each.code == &code::kMissingKey || diagnostics_.has_error_in(row.span())) continue;
        diagnostics_.add(std::move(each));
      }
    }
  }

  void take_reference(const TableKind& kind, const Node& reference, const Node& enums) {
    const Dialect own = dialect(reference, enums);
    if (diagnostics_.has_error_in(reference.span()) || !own.check_renames(kind)) {
      tables[kind.id].whole = false;
      return;
    }
    const Node& file = reference.is_object() ? reference["file"] : reference;
    const Source& source = files_.read_text(path_beside(chain_.back(), file.text()), file.span());
    if (is_csv_name(source.name()))
      return take_csv(kind, parse_csv(files_, source, own.header_marks(kind)), own);

    const Node root = parse_json(files_, source);
    const Node& key = reference["key"];
    const Node& rows = key ? root[key.text()] : root[kind.key] ? root[kind.key] : only_list(root);
    if (!rows.is_list()) {
      std::vector<std::string> keys;
      for (const Node& member : root.children()) {
        if (root.is_object() && member.is_list()) keys.emplace_back(member.key());
      }
      fail(code::kBadTable, key ? key.span() : file.span(),
           fmt::format("{} has no list called {}", source.name(), in_quotes(key.text(kind.key))),
           suggestion(key.text(kind.key), keys, "lists"));
    }
    if (root.is_object()) diagnostics_.note_partial_read(source.name(), rows.key());
    check_and_keep(kind, own.with_our_keys(rows), own);
  }

  void take_include(const Node& pattern) {
    if (diagnostics_.has_error_in(pattern.span())) return suppress_unknown_id_errors();
    const std::string path = path_beside(chain_.back(), pattern.text());
    const bool is_wild = is_glob(pattern.text());
    std::vector<std::string> paths =
        is_wild ? files_.system().expand_path_glob(path) : std::vector{path};
    if (is_wild) std::erase(paths, chain_.back());
    if (paths.empty()) {
      diagnostics_.report(code::kMissingFile, pattern.span(),
                          fmt::format("no file matches {}", in_quotes(path)));
      suppress_unknown_id_errors();
    }
    const std::size_t depth = chain_.size();
    for (const std::string& each : paths) {
      if (!guarded([&] { take_included(each, pattern.span()); })) suppress_unknown_id_errors();
      chain_.resize(depth);
    }
  }

  void take_included(const std::string& path, Span named_at) {
    const auto again = std::find(chain_.begin(), chain_.end(), path);
    if (again != chain_.end()) {
      std::string cycle;
      for (auto link = again; link != chain_.end(); ++link) cycle += *link + " -> ";
      fail(code::kIncludeCycle, named_at, fmt::format("{} includes itself", path), cycle + path);
    }
    if (std::ssize(chain_) > limits::kNesting) {
      fail(code::kLimit, named_at,
           fmt::format("includes are nested deeper than the limit of {}", limits::kNesting));
    }
    if (!included_.insert(path).second) return;
    const Source& source = files_.read_text(path, named_at);
    chain_.push_back(path);
    take_file(source, is_csv_name(path) ? Node() : parse_json(files_, source), named_at);
  }

  Difficulty& difficulty_;
  Files& files_;
  Diagnostics& diagnostics_;
  const Node& enums_;
  std::vector<std::string> chain_;  ///< The file being read, after those that led to it.
  std::set<std::string> included_;
  std::set<std::pair<const Source*, std::uint32_t>> taken_;  ///< Where each list of rows begins.
};

}  // namespace

Tables gather_stage_tables(const Origin& origin, Difficulty& difficulty) {
  Gatherer gatherer(origin, difficulty);
  gatherer.take_named(origin.root, "stage.schema.json");
  return with_row_sets(std::move(gatherer.tables), origin, difficulty);
}

Tables gather_file_tables(const Origin& origin, Difficulty& difficulty) {
  Gatherer gatherer(origin, difficulty);
  if (!origin.root) require_utf8(origin.source);
  gatherer.take_file(origin.source, origin.root, {});
  return with_row_sets(std::move(gatherer.tables), origin, difficulty);
}

bool has_wrong_key(const Node& object, const Diagnostics& diagnostics) {
  const auto members = object.children();
  return diagnostics.has_errors() && std::any_of(members.begin(), members.end(), [&](auto& member) {
           return member.key_span().begin != member.span().begin &&
                  diagnostics.has_error_in(member.key_span());
         });
}

}  // namespace sortie::stage
