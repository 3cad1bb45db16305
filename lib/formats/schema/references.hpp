#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>

#include "formats/files/files.hpp"
#include "formats/source/node.hpp"

namespace sortie::schema {

inline constexpr std::string_view kMetaschema = "draft-07.json";

/// Finds what a `$ref` means, reading local files as it needs them and never the network.
class References {
 public:
  /// Without `files`, only our own schemas are in reach.
  explicit References(Files* files) : files_(files) {}

  /// Takes in a studio's schema, after checking that it is one. The result lives as `files` does.
  const Node& add(const Node& root);

  /// "NAME#FRAGMENT" among our own.
  const Node& built_in(std::string_view reference);

  /// The schema that the `$ref` of `schema` names. Throws `Error` there if there is none.
  const Node& follow(const Node& schema);

 private:
  void index_document(const Node& root, const std::string& uri);
  void index(const Node& schema, std::string base);
  const Node& document_for(const Node& reference, const std::string& uri);
  const Node& built_in_document(std::string_view name);
  const Node* at_pointer(const Node& root, std::string_view pointer);

  Files* files_;
  std::map<std::string, const Node*, std::less<>> by_uri_;
  std::unordered_map<const Node*, std::string> base_of_;  ///< Every schema that has been indexed.
};

}  // namespace sortie::schema
