#include "formats/schema/lookup/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/files/file_system.hpp"
#include "formats/files/paths.hpp"
#include "formats/schema/documents.hpp"
#include "formats/schema/lookup/dialect.hpp"
#include "formats/schema/lookup/uri.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"

namespace sortie::schema {
namespace {

bool may_be_a_schema(std::string_view path) {
  const Syntax syntax = syntax_of(path);
  return syntax == Syntax::json || syntax == Syntax::jsonc || syntax == Syntax::yaml ||
         path.ends_with(".schema");
}

template <class Take>
void for_each_id(const Node& schema, std::string_view keyword, std::string base, Take& take) {
  const std::string_view id = before_fragment(schema[keyword].text());
  if (!id.empty()) take(schema, base = resolve_uri(base, id));
  for (const Node& child : schema.children()) {
    if (schema.is_list() || holds_schemas(child.key())) for_each_id(child, keyword, base, take);
    if (!holds_named_schemas(child.key())) continue;
    for (const Node& member : child.children()) for_each_id(member, keyword, base, take);
  }
}

}  // namespace

Node Catalog::read(Files& files, const std::string& path, Span named_at) const {
  const std::vector<Node> documents =
      parse_documents(files, files.read_text(path, named_at), allows_comments_);
  if (documents.size() > 1) {
    fail(code::kBadSchema, documents[1].span(), "a schema's file may hold only one document");
  }
  return documents.front();
}

// It reads through a `Files` of its own, so that a file which is only looked at is not an input.
void Catalog::shelve(const std::string& path, Shelf& shelf) const {
  StringWriter nowhere;
  Files files(nowhere);
  shelf.names[file_name_of(path)].push_back(path);
  const std::string_view bytes = files.read_bytes(path).bytes();
  if (bytes.find("$id") == bytes.npos && bytes.find("draft-04") == bytes.npos) return;
  const Node root = read(files, path);
  const bool is_draft4 =
      standard_dialect(root["$schema"].text()).value_or(Dialect()).draft == Draft::draft4;
  const std::string_view keyword = is_draft4 && !root["$id"] ? "id" : "$id";
  auto take = [&](const Node& schema, const std::string& uri) {
    (&schema == &root ? shelf.roots : shelf.embedded)[uri].push_back(path);
  };
  for_each_id(root, keyword, file_uri(path), take);
  const std::string written(before_fragment(root[keyword].text()));
  if (!written.empty() && !has_scheme(written)) shelf.roots[written].push_back(path);
}

void Catalog::add(const std::string& path) {
  if (!disk().is_folder(path)) return shelve(path, added_);
  added_folders_.push_back(path);
  for (const std::string& file : disk().files_below(path)) {
    if (may_be_a_schema(file)) shelve(file, added_);
  }
}

void Catalog::map(std::string prefix, std::string folder) {
  folders_.emplace_back(std::move(prefix), std::move(folder));
  std::stable_sort(folders_.begin(), folders_.end(),
                   [](const auto& a, const auto& b) { return a.first.size() > b.first.size(); });
}

std::string Catalog::mapped(std::string_view uri) const {
  for (const auto& [prefix, folder] : folders_) {
    if (!uri.starts_with(prefix)) continue;
    const std::string rest = without_percent_escapes(uri.substr(prefix.size()));
    const std::string path =
        path_beside("", rest.empty() ? folder : fmt::format("{}/{}", folder, rest));
    for (const char* ending : {"", ".json", ".schema.json"}) {
      if (disk().is_plain_file(path + ending)) return path + ending;
    }
  }
  return {};
}

const Catalog::Shelf& Catalog::siblings_of(const std::string& file) {
  const auto [entry, is_new] = siblings_.try_emplace(path_beside(file, "."));
  if (!is_new) return entry->second;
  for (const std::string& path : disk().files_in(entry->first)) {
    try {
      if (may_be_a_schema(path)) shelve(path_beside("", path), entry->second);
    } catch (const Error&) {
      continue;  // Nobody asked for this file, and it may well be data with a mistake in it.
    }
  }
  return entry->second;
}

std::string Catalog::claimant(const Claims& claims, std::string_view uri, Span where) const {
  const auto found = claims.find(uri);
  if (found == claims.end()) return {};
  const std::string& first = found->second.front();
  StringWriter nowhere;
  Files files(nowhere);
  for (const std::string& other : std::span(found->second).subspan(1)) {
    if (same_value(read(files, first), read(files, other))) continue;
    fail(code::kBadSchema, where,
         fmt::format("this could mean {} or {}", in_quotes(first), in_quotes(other)),
         "give each schema an $id of its own");
  }
  return first;
}

std::string Catalog::from_added_folders(std::string_view written, Span where) const {
  if (has_scheme(written) || written.starts_with("//")) return {};
  Claims claims;
  for (const std::string& folder : added_folders_) {
    std::string path =
        path_beside("", fmt::format("{}/{}", folder, without_percent_escapes(written)));
    if (disk().is_plain_file(path)) claims[std::string(written)].push_back(std::move(path));
  }
  return claimant(claims, written, where);
}

std::string Catalog::locate(const std::string& uri, std::string_view written, Span where) {
  if (std::string path = mapped(uri); !path.empty()) return path;
  const std::string& file = where.source->name();
  // Beside the file, whatever web address its `$id` claims.
  if (!has_scheme(written) && !written.starts_with("//")) {
    std::string path = path_beside(file, without_percent_escapes(written));
    if (disk().is_plain_file(path)) return path;
  }
  const auto find_on = [&](const Shelf& shelf) {
    std::string path = claimant(shelf.roots, uri, where);
    if (path.empty()) path = claimant(shelf.roots, written, where);
    // A bundle carries its own copies, so several files may well hold the same one.
    const auto inside = shelf.embedded.find(uri);
    return path.empty() && inside != shelf.embedded.end() ? inside->second.front() : path;
  };
  std::string path = find_on(added_);
  if (path.empty()) path = find_on(siblings_of(file));
  if (path.empty()) path = from_added_folders(written, where);
  return path.empty() ? claimant(added_.names, written, where) : path;
}

}  // namespace sortie::schema
