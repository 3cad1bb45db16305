#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>

#include "formats/files/files.hpp"
#include "formats/schema/lookup/catalog.hpp"
#include "formats/schema/lookup/dialect.hpp"
#include "formats/source/node.hpp"

namespace sortie::schema {

/// A schema with an address of its own, and all below it that has none.
struct Resource {
  std::string uri;
  Dialect dialect;
  bool is_built_in = false;
  /// `$dynamicAnchor`s by name. A `$recursiveAnchor` has the empty name.
  std::map<std::string_view, const Node*> dynamic_anchors;
};

/// Finds what a `$ref` means, reading local files as it needs them and never the network.
class References {
 public:
  /// Without a `catalog`, only our own schemas are in reach. Without `files`, none can be added.
  explicit References(Files* files, Catalog* catalog = nullptr)
      : files_(files), catalog_(catalog) {}

  /// Takes in a studio's schema, after checking that it is one, and gives the part of it that
  /// `fragment` names. The result lives as `files` does.
  const Node& add(const Node& root, std::string_view fragment = {});

  /// "NAME#FRAGMENT" among our own.
  const Node& built_in(std::string_view reference);

  /// The schema that the `$ref` of `schema` names. Throws `Error` there if there is none.
  const Node& follow(const Node& schema, std::string_view keyword = "$ref");

  /// For any schema inside one that was added or followed.
  [[nodiscard]] const Resource& resource_of(const Node& schema) const {
    return *resource_of_.at(&schema);
  }

 private:
  const Node& add_document(const Node& root, const std::string& uri, const Dialect& inherited);
  Dialect dialect_of(const Node& schema, const std::string& base, const Dialect& inherited);
  void index_document(const Node& root, Resource resource);
  void index(const Node& schema, Resource* resource, bool is_root = false);
  Resource* identify(const Node& schema, Resource* resource, bool is_root);
  const Node& document_for(const Node& reference, const std::string& uri, const Dialect& dialect);
  const Node& built_in_document(std::string_view name);
  const Node* at_pointer(const Node& root, std::string_view pointer);
  const Node* at_fragment(const Node& document, std::string_view fragment);

  Files* files_;
  Catalog* catalog_;
  std::deque<Resource> resources_;
  std::map<std::string, const Node*, std::less<>> by_uri_;
  std::unordered_map<const Node*, Resource*> resource_of_;  ///< Every schema that has been indexed.
};

}  // namespace sortie::schema
