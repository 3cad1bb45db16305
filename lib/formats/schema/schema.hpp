#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/schema/link.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"

namespace sortie {

namespace schema {
class Catalog;
struct Shape;
}  // namespace schema

struct SchemaOptions {
  schema::Catalog* catalog = nullptr;  ///< If null, a `$ref` may name only a built-in schema.
  Diagnostics* warnings = nullptr;
  bool checks_formats = false;
  std::string_view fragment;  ///< The part of the document to use, as after the `#` of a `$ref`.
};

/// A compiled JSON Schema. Immutable, cheap to copy, and safe to share between threads.
class Schema {
 public:
  /// One of ours, or a part of one: "gun.schema.json", "stage.schema.json#/definitions/event".
  /// Each is compiled once.
  static const Schema& built_in(std::string_view reference);

  /// A schema that `files` has parsed, and that must outlive it. Throws `Error` at the place if
  /// the schema itself is wrong.
  static Schema compile(Files& files, const Node& root, const SchemaOptions& options = {});

  /// A schema that a value fits if it fits every part.
  static Schema all_of(std::vector<Schema> parts);

  /// Reports each mistake in `value` once, and returns whether there was none.
  bool check(const Node& value, Diagnostics& diagnostics) const;

  /// Checks the documents or rows of one file, and adds the marked values to `links`.
  bool check(std::span<const Node> values, Diagnostics& diagnostics,
             std::vector<schema::Link>& links) const;

  /// The kinds of id that the schema's `x-id`s name.
  [[nodiscard]] const std::set<std::string_view>& id_kinds() const;

  [[nodiscard]] const schema::Shape& root() const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

/// Where our schemas are written, among `embedded_files`.
inline constexpr const char* kSchemaFolder = "lib/formats/schema/assets/";

/// One of our schemas, such as "gun.schema.json", as it is written: see shorthand.hpp.
const Node& built_in_schema_source(std::string_view name);
/// A built-in schema as plain draft-07.
const Node& built_in_schema_document(std::string_view name);

/// How long a file plays if it does not say.
inline std::int64_t default_ticks() {
  return built_in_schema_source("common.schema.json")["definitions"]["ticks"]["default"].integer();
}

}  // namespace sortie
