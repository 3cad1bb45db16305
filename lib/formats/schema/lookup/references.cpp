#include "formats/schema/lookup/references.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/schema/lookup/uri.hpp"
#include "formats/schema/schema.hpp"
#include "formats/source/embedded.hpp"
#include "formats/source/text.hpp"

namespace sortie::schema {
namespace {

constexpr std::string_view kOurScheme = "sortie:///";

void require_schema(const Node& schema, const Dialect& dialect) {
  Diagnostics found;
  if (Schema::built_in(dialect.metaschema()).check(schema, found)) return;
  Diagnostic first = found.sorted().front();
  first.code = &code::kBadSchema;
  throw Error(std::move(first));
}

}  // namespace

const Node& References::add(const Node& root, std::string_view fragment) {
  const Source* source = root.span().source;
  const Node* found = at_fragment(
      add_document(root, file_uri(source != nullptr ? source->name() : "schema"), {}), fragment);
  if (found == nullptr) {
    fail(code::kBadSchema, root.span(), "this schema has no part " + in_quotes(fragment));
  }
  return *found;
}

const Node& References::add_document(const Node& root, const std::string& uri,
                                     const Dialect& inherited) {
  const Node& kept = Node::make_list(*files_, {&root, 1}, {}).at(0);
  const Dialect dialect = dialect_of(kept, uri, inherited);
  require_schema(kept, dialect);
  index_document(kept, {uri, dialect});
  return kept;
}

Dialect References::dialect_of(const Node& schema, const std::string& base,
                               const Dialect& inherited) {
  const Node& named = schema["$schema"];
  if (named.text().empty()) return inherited;
  if (const auto standard = standard_dialect(named.text())) {
    return standard->is_stated ? *standard : inherited;
  }
  if (catalog_ == nullptr) refuse_dialect(named);
  const std::string_view written = before_fragment(named.text());
  const std::string path = catalog_->locate(resolve_uri(base, written), written, named.span());
  if (path.empty()) refuse_dialect(named);
  return dialect_defined_by(catalog_->read(*files_, path, named.span()));
}

void References::index_document(const Node& root, Resource resource) {
  by_uri_.emplace(resource.uri, &root);
  index(root, &resources_.emplace_back(std::move(resource)), true);
}

// Records the names that a schema gives itself, and returns the resource that it belongs to.
Resource* References::identify(const Node& schema, Resource* resource, bool is_root) {
  const bool is_draft4 = resource->dialect.draft == Draft::draft4;
  const Node& id = is_draft4 && !schema["$id"] ? schema["id"] : schema["$id"];
  if (id.is_string() && (resource->dialect.is_modern() || !schema["$ref"])) {
    const std::string uri = resolve_uri(resource->uri, id.text());
    const std::string base(before_fragment(uri));
    if (is_root) {
      resource->uri = base;
    } else if (base != resource->uri) {
      resource =
          &resources_.emplace_back(Resource{base, dialect_of(schema, base, resource->dialect)});
      is_root = true;
    }
    by_uri_.emplace(fragment_of(uri).empty() ? base : uri, &schema);
  }
  for (const char* keyword : {"$anchor", "$dynamicAnchor"}) {
    if (const Node& anchor = schema[keyword]) {
      by_uri_.emplace(fmt::format("{}#{}", resource->uri, anchor.text()), &schema);
    }
  }
  if (const Node& anchor = schema["$dynamicAnchor"]) {
    resource->dynamic_anchors.emplace(anchor.text(), &schema);
  }
  if (is_root && schema["$recursiveAnchor"].boolean())
    resource->dynamic_anchors.emplace("", &schema);
  return resource;
}

void References::index(const Node& schema, Resource* resource, bool is_root) {
  if (schema.is_list()) {
    for (const Node& item : schema.children()) index(item, resource);
    return;
  }
  resource = identify(schema, resource, is_root);
  const Dialect& dialect = resource->dialect;
  for (const Node& keyword : schema.children()) {
    dialect.refuse_if_foreign(keyword);
    if (holds_schemas(keyword.key())) index(keyword, resource);
    if (!holds_named_schemas(keyword.key())) continue;
    for (const Node& member : keyword.children()) {
      // The older metaschemas do not look into it.
      if (keyword.key() == "$defs" && !dialect.is_modern()) require_schema(member, dialect);
      index(member, resource);
    }
  }
  resource_of_.emplace(&schema, resource);
}

const Node& References::built_in_document(std::string_view name) {
  const Node& root = built_in_schema_document(name);
  if (!resource_of_.contains(&root)) {
    index_document(root, {std::string(kOurScheme).append(name),
                          standard_dialect(root["$schema"].text()).value_or(Dialect()), true});
  }
  return root;
}

const Node& References::built_in(std::string_view reference) {
  const Node* found =
      at_pointer(built_in_document(before_fragment(reference)), fragment_of(reference));
  if (found == nullptr) fail(code::kBadSchema, {}, fmt::format("there is no {}", reference));
  return *found;
}

const Node& References::document_for(const Node& reference, const std::string& uri,
                                     const Dialect& dialect) {
  if (const auto known = by_uri_.find(uri); known != by_uri_.end()) return *known->second;
  if (const auto standard = standard_dialect(uri)) return built_in_document(standard->metaschema());
  if (uri.starts_with(kOurScheme)) return built_in_document(uri.substr(kOurScheme.size()));

  const std::string_view written = before_fragment(reference.text());
  if (catalog_ == nullptr) return built_in_document(written);
  std::string path = catalog_->locate(uri, written, reference.span());
  if (path.empty()) {
    if (has_scheme(written) || written.starts_with("//")) {
      fail(code::kBadSchema, reference.span(),
           "no local schema has this $id, and a $ref is never fetched from the network",
           "save that schema beside this one, or give its folder with --ref");
    }
    const std::string name = without_percent_escapes(written);
    if (!embedded_file(kSchemaFolder + name).empty()) return built_in_document(name);
    path = path_beside(reference.span().source->name(), name);  // Reading it will say why not.
  }
  const std::string own_uri = file_uri(path);
  if (!by_uri_.contains(own_uri)) {
    // A file in a mapped folder has the address that it stands for.
    const std::string& base = catalog_->mapped(uri) == path ? uri : own_uri;
    by_uri_.emplace(own_uri,
                    &add_document(catalog_->read(*files_, path, reference.span()), base, dialect));
  }
  return *by_uri_.at(by_uri_.contains(uri) ? uri : own_uri);
}

const Node* References::at_pointer(const Node& root, std::string_view pointer) {
  const Node* node = &root;
  const Node* enclosing = &root;
  const std::string plain = without_percent_escapes(pointer);
  const std::vector<std::string_view> steps = split(plain, '/');
  for (const std::string_view step : std::span(steps).subspan(1)) {
    if (resource_of_.contains(node)) enclosing = node;
    node = node->is_list() ? &node->at(parse_integer(step).value_or(-1))
                           : &(*node)[without_tilde_escapes(step)];
    if (!*node) return nullptr;
  }
  if (!resource_of_.contains(node) || !(node->is_object() || node->is_boolean())) {
    Resource* resource = resource_of_.at(enclosing);
    require_schema(*node, resource->dialect);
    index(*node, resource);
  }
  return node;
}

const Node* References::at_fragment(const Node& document, std::string_view fragment) {
  if (fragment.empty() || fragment.starts_with('/')) return at_pointer(document, fragment);
  const auto named = by_uri_.find(fmt::format("{}#{}", resource_of(document).uri, fragment));
  return named != by_uri_.end() ? named->second : nullptr;
}

const Node& References::follow(const Node& schema, std::string_view keyword) {
  const Node& reference = schema[keyword];
  const Resource& from = resource_of(schema);
  const std::string uri = resolve_uri(from.uri, reference.text());
  if (const auto known = by_uri_.find(uri); known != by_uri_.end()) return *known->second;

  const Node* found = at_fragment(
      document_for(reference, std::string(before_fragment(uri)), from.dialect), fragment_of(uri));
  // Generators of draft 4 put an `id` on every part, and still mean the file by `#`.
  if (found == nullptr && from.dialect.draft == Draft::draft4 &&
      reference.text().starts_with('#')) {
    const auto file = by_uri_.find(file_uri(reference.span().source->name()));
    if (file != by_uri_.end()) found = at_fragment(*file->second, fragment_of(uri));
  }
  if (found == nullptr) {
    fail(code::kBadSchema, reference.span(),
         fmt::format("the {} {} leads nowhere", keyword, in_quotes(reference.text())));
  }
  by_uri_.emplace(uri, found);
  return *found;
}

}  // namespace sortie::schema
