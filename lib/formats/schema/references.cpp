#include "formats/schema/references.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/schema/schema.hpp"
#include "formats/source/embedded.hpp"
#include "formats/source/text.hpp"

namespace sortie::schema {
namespace {

constexpr std::string_view kOurScheme = "sortie:///";

constexpr std::string_view kHoldSchemas[] = {"additionalItems",
                                             "additionalProperties",
                                             "allOf",
                                             "anyOf",
                                             "contains",
                                             "else",
                                             "if",
                                             "items",
                                             "not",
                                             "oneOf",
                                             "propertyNames",
                                             "then"};
constexpr std::string_view kHoldNamedSchemas[] = {"$defs", "definitions", "dependencies",
                                                  "patternProperties", "properties"};
// `$defs` is not here: it asserts nothing, and a `$ref` into it means the same in draft-07.
constexpr std::string_view kLaterKeywords[] = {
    "$anchor",     "$dynamicAnchor",    "$dynamicRef",          "$recursiveAnchor", "$recursiveRef",
    "$vocabulary", "dependentRequired", "dependentSchemas",     "maxContains",      "minContains",
    "prefixItems", "unevaluatedItems",  "unevaluatedProperties"};

bool is_among(std::span<const std::string_view> words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool has_scheme(std::string_view uri) {
  const std::size_t end = uri.find_first_of(":/?#");
  return end != std::string_view::npos && uri[end] == ':';
}

std::string_view before_fragment(std::string_view uri) { return uri.substr(0, uri.find('#')); }

std::string_view fragment_of(std::string_view uri) {
  return uri.substr(std::min(uri.size(), before_fragment(uri).size() + 1));
}

// RFC 3986, section 5.2.
std::string resolve_uri(std::string_view base, std::string_view reference) {
  if (has_scheme(reference)) return std::string(reference);
  const std::string_view path = before_fragment(reference);
  const std::string fragment(reference.substr(path.size()));
  if (path.empty()) return std::string(base) + fragment;
  const std::size_t scheme_end = base.find(':') + 1;
  if (path.starts_with("//")) return std::string(base.substr(0, scheme_end)).append(reference);
  const std::size_t path_start = base.substr(scheme_end).starts_with("//")
                                     ? std::min(base.size(), base.find('/', scheme_end + 2))
                                     : scheme_end;
  const std::string_view base_path = path_start < base.size() ? base.substr(path_start) : "/";
  return std::string(base.substr(0, path_start)) + path_beside(base_path, path) + fragment;
}

std::string without_percent_escapes(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = text[i];
    const char* digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      i += 2;
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

std::string without_tilde_escapes(std::string_view step) {
  std::string plain;
  for (std::size_t i = 0; i < step.size(); ++i) {
    const bool escaped = step[i] == '~' && i + 1 < step.size();
    plain += !escaped ? step[i] : step[++i] == '1' ? '/' : '~';
  }
  return plain;
}

void require_schema(const Node& schema) {
  Diagnostics found;
  if (Schema::built_in(kMetaschema).check(schema, found)) return;
  Diagnostic first = found.sorted().front();
  first.code = &code::kBadSchema;
  throw Error(std::move(first));
}

}  // namespace

const Node& References::add(const Node& root) {
  if (const Node& draft = root["$schema"]; draft.text().find("/draft/20") != std::string::npos) {
    fail(code::kBadSchema, draft.span(), "this schema is of a later draft than draft-07",
         "use http://json-schema.org/draft-07/schema#");
  }
  const Node& kept = Node::make_list(*files_, {&root, 1}, {}).at(0);
  const Source* source = root.span().source;
  require_schema(kept);
  index_document(kept, "file://" + resolved_path(source != nullptr ? source->name() : "schema"));
  return kept;
}

void References::index_document(const Node& root, const std::string& uri) {
  by_uri_.emplace(uri, &root);
  index(root, uri);
}

void References::index(const Node& schema, std::string base) {
  if (schema.is_list()) {
    for (const Node& item : schema.children()) index(item, base);
    return;
  }
  if (const Node& id = schema["$id"]; id.is_string() && !schema["$ref"]) {
    const std::string uri = resolve_uri(base, id.text());
    base = before_fragment(uri);
    by_uri_.emplace(fragment_of(uri).empty() ? base : uri, &schema);
  }
  for (const Node& keyword : schema.children()) {
    if (is_among(kLaterKeywords, keyword.key())) {
      fail(code::kBadSchema, keyword.key_span(),
           fmt::format("{} belongs to a later draft than draft-07", in_quotes(keyword.key())),
           "passing over it would let bad data through");
    }
    if (is_among(kHoldSchemas, keyword.key())) index(keyword, base);
    if (!is_among(kHoldNamedSchemas, keyword.key())) continue;
    for (const Node& member : keyword.children()) {
      if (keyword.key() == "$defs") require_schema(member);
      index(member, base);
    }
  }
  base_of_.emplace(&schema, std::move(base));
}

const Node& References::built_in_document(std::string_view name) {
  const Node& root = built_in_schema_document(name);
  if (!base_of_.contains(&root)) index_document(root, std::string(kOurScheme).append(name));
  return root;
}

const Node& References::built_in(std::string_view reference) {
  const Node* found =
      at_pointer(built_in_document(before_fragment(reference)), fragment_of(reference));
  if (found == nullptr) fail(code::kBadSchema, {}, fmt::format("there is no {}", reference));
  return *found;
}

const Node& References::document_for(const Node& reference, const std::string& uri) {
  if (const auto known = by_uri_.find(uri); known != by_uri_.end()) return *known->second;
  if (uri.ends_with("://json-schema.org/draft-07/schema")) return built_in_document(kMetaschema);
  if (uri.starts_with(kOurScheme)) return built_in_document(uri.substr(kOurScheme.size()));
  if (has_scheme(reference.text()) || reference.text().starts_with("//")) {
    fail(code::kBadSchema, reference.span(), "a $ref is never fetched from the network",
         "save that schema beside this one, and refer to it by its relative path");
  }
  // Beside the file, whatever web address its `$id` claims.
  const std::string name = without_percent_escapes(before_fragment(reference.text()));
  const std::string path = path_beside(reference.span().source->name(), name);
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored) && !embedded_file(kSchemaFolder + name).empty()) {
    return built_in_document(name);
  }
  const auto loaded = by_uri_.find("file://" + resolved_path(path));
  if (loaded != by_uri_.end()) return *loaded->second;
  return add(parse_json(*files_, files_->read_text(path, reference.span())));
}

const Node* References::at_pointer(const Node& root, std::string_view pointer) {
  const Node* node = &root;
  const Node* enclosing = &root;
  const std::string plain = without_percent_escapes(pointer);
  const std::vector<std::string_view> steps = split(plain, '/');
  for (const std::string_view step : std::span(steps).subspan(1)) {
    if (base_of_.contains(node)) enclosing = node;
    node = node->is_list() ? &node->at(parse_integer(step).value_or(-1))
                           : &(*node)[without_tilde_escapes(step)];
    if (!*node) return nullptr;
  }
  if (!base_of_.contains(node) || !(node->is_object() || node->is_boolean())) {
    require_schema(*node);
    index(*node, base_of_.at(enclosing));
  }
  return node;
}

const Node& References::follow(const Node& schema) {
  const Node& reference = schema["$ref"];
  const std::string uri = resolve_uri(base_of_.at(&schema), reference.text());
  if (const auto known = by_uri_.find(uri); known != by_uri_.end()) return *known->second;

  const Node& document = document_for(reference, std::string(before_fragment(uri)));
  const std::string_view fragment = fragment_of(uri);
  const Node* found = nullptr;
  if (fragment.empty() || fragment.starts_with('/')) {
    found = at_pointer(document, fragment);
  } else if (const auto named =
                 by_uri_.find(fmt::format("{}#{}", base_of_.at(&document), fragment));
             named != by_uri_.end()) {
    found = named->second;
  }
  if (found == nullptr) {
    fail(code::kBadSchema, reference.span(),
         fmt::format("the $ref {} leads nowhere", in_quotes(reference.text())));
  }
  by_uri_.emplace(uri, found);
  return *found;
}

}  // namespace sortie::schema
