#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"

namespace sortie {

/// A compiled JSON Schema, draft-07. Immutable, cheap to copy, and safe to share between threads.
class Schema {
 public:
  /// One of ours, or a part of one: "gun.schema.json", "stage.schema.json#/definitions/event".
  /// Each is compiled once.
  static const Schema& built_in(std::string_view reference);

  /// A schema that `files` has parsed, and that must outlive it. A `$ref` may name a local file or
  /// one of ours. Throws `Error` at the place if the schema itself is wrong.
  static Schema compile(Files& files, const Node& root);

  /// Reports each mistake in `value` once, and returns whether there was none.
  bool check(const Node& value, Diagnostics& diagnostics) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

/// Where our schemas are written, among `embedded_files`.
inline constexpr const char* kSchemaFolder = "lib/formats/schema/assets/";

/// One of our schemas, such as "gun.schema.json", as it is written: see shorthand.hpp.
const Node& built_in_schema_source(std::string_view name);
/// The same, as plain draft-07.
const Node& built_in_schema_document(std::string_view name);

/// How long a file plays if it does not say.
inline std::int64_t default_ticks() {
  return built_in_schema_source("common.schema.json")["definitions"]["ticks"]["default"].integer();
}

}  // namespace sortie
