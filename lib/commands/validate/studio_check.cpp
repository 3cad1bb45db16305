#include "commands/validate/studio_check.hpp"

#include <algorithm>

#include "formats/csv/table.hpp"
#include "formats/schema/documents.hpp"
#include "formats/source/override.hpp"
#include "formats/source/text.hpp"
#include "load/kinds/code_index.hpp"

namespace sortie {
namespace {

/// The address in the comment by which editors find a YAML file's schema. Missing if there is none.
Node schema_comment(const Source& source) {
  constexpr std::string_view kKey = "$schema=";
  const std::string_view text = source.bytes();
  for (std::string_view line : split(text.substr(source.text_begin(), 1 << 16), '\n')) {
    line = trimmed(line);
    const std::size_t key = line.find(kKey);
    if (key == std::string_view::npos || !line.starts_with('#') ||
        !trimmed(line.substr(1)).starts_with("yaml-language-server:")) {
      continue;
    }
    const std::string_view address = trimmed(line.substr(key + kKey.size()));
    const auto begin = static_cast<std::size_t>(address.data() - text.data());
    return Node::make_string(address, source.span(begin, begin + address.size()));
  }
  return {};
}

Node without_schema_key(Files& files, const Node& root) {
  if (!root["$schema"]) return root;
  std::vector<Node> members(root.children().begin(), root.children().end());
  std::erase_if(members, [](const Node& member) { return member.key() == "$schema"; });
  return root.with_children(files, members);
}

/// The rows of a CSV file, or one list of them if that is what the schema describes. Empty if the
/// header is too wrong to go on.
std::optional<std::vector<Node>> table_values(const Source& source, const Schema& schema,
                                              std::span<const std::string> sets, Context& context) {
  const SchemaFields whole(schema);
  const bool is_list = whole.takes(Node::Type::list) && !whole.takes(Node::Type::object);
  const SchemaFields row = is_list ? whole.item() : whole;
  const std::vector<std::string> keys = row.keys();
  const std::vector<std::string_view> marks(keys.begin(), keys.end());
  const CsvReading reading{.unknown_hint = suggestion({}, keys, "columns")};
  const CsvTable& table = parse_csv(context.files, source, marks);
  constexpr std::int64_t kMaxColumns = 16'384;  // As in a spreadsheet.
  if (std::ssize(table.header.cells) > kMaxColumns) {
    fail(code::kLimit, table.header.span,
         "the table is past the limit of " + counted(kMaxColumns, "column"));
  }
  Node rows = csv_rows(context.files, table, row, reading, context.diagnostics);
  if (!rows || context.diagnostics.has_errors()) return {};
  for (const std::string& set : sets) rows = with_override(context.files, rows, set);
  if (is_list) return std::vector{rows};
  return std::vector(rows.children().begin(), rows.children().end());
}

class StudioFileCheck {
 public:
  StudioFileCheck(Candidate& candidate, StudioSchemas& schemas, const ValidateJob& job,
                  Context& context)
      : candidate_(candidate),
        schemas_(schemas),
        job_(job),
        context_(context),
        matching_(schemas.matching(candidate.file.path)) {}

  bool run() {
    const std::vector<Schema>& given = given_schemas();
    // Until the file has been read, any id that it could hold may be in it.
    FileLinks& links = candidate_.links;
    links.is_unread = true;
    links.may_hold_any_kind = job_.own_schema;
    for (const Schema& each : given)
      links.id_kinds.insert(each.id_kinds().begin(), each.id_kinds().end());

    const Source& source = context_.files.read_text(candidate_.file.path);
    const bool is_table = syntax_of(source, job_.jsonc) == Syntax::csv;
    if (!is_table && (job_.own_schema || !given.empty())) check_documents(source);
    if (is_table && !given.empty()) {
      const Schema schema = Schema::all_of(given);
      const auto rows = table_values(source, schema, job_.sets, context_);
      if (!rows) return true;
      check(schema, *rows);
    }
    links = is_checked_ ? gather_links(source, values_, found_, std::move(links.id_kinds),
                                       context_.diagnostics)
                        : FileLinks();
    if (!is_checked_ && candidate_.is_named()) {
      fail_file(code::kUnknownKind, candidate_.file.path, "there is no schema for this file",
                job_.own_schema ? R"(name one in its "$schema")" : "no --schema glob matches it");
    }
    return is_checked_;
  }

 private:
  /// Those that `--schema` gives for this file.
  [[nodiscard]] const std::vector<Schema>& given_schemas() const {
    return matching_.empty() ? schemas_.defaults() : matching_;
  }

  void check_documents(const Source& source) {
    std::vector<Node> documents = parse_documents(context_.files, source, job_.jsonc);
    const bool may_have_comment = job_.own_schema && syntax_of(source, false) == Syntax::yaml;
    const Node comment = may_have_comment ? schema_comment(source) : Node();
    std::vector<Node> plain;
    for (Node& root : documents) {
      const Node address =
          job_.own_schema && root["$schema"].is_string() ? root["$schema"] : comment;
      for (const std::string& set : job_.sets) root = with_override(context_.files, root, set);
      if (!address) {
        plain.push_back(root);
        continue;
      }
      std::vector<Schema> parts = matching_;
      parts.push_back(schemas_.named_by(address));
      const Schema schema = Schema::all_of(parts);
      // The key that chose the schema is not data, unless the schema says that it is.
      if (!SchemaFields(schema).names("$schema")) root = without_schema_key(context_.files, root);
      check(schema, {root});
    }
    if (!plain.empty() && !given_schemas().empty()) check(Schema::all_of(given_schemas()), plain);
  }

  void check(const Schema& schema, const std::vector<Node>& values) {
    is_checked_ = true;
    candidate_.links.id_kinds.insert(schema.id_kinds().begin(), schema.id_kinds().end());
    const Node kept = Node::make_list(context_.files, values, {});  // Links point at them.
    schema.check(kept.children(), context_.diagnostics, found_);
    values_.insert(values_.end(), values.begin(), values.end());
  }

  Candidate& candidate_;
  StudioSchemas& schemas_;
  const ValidateJob& job_;
  Context& context_;
  std::vector<Schema> matching_;
  std::vector<Node> values_;
  std::vector<schema::Link> found_;
  bool is_checked_ = false;
};

}  // namespace

bool check_by_schema(Candidate& candidate, StudioSchemas& schemas, const ValidateJob& job,
                     Context& context) {
  return StudioFileCheck(candidate, schemas, job, context).run();
}

}  // namespace sortie
