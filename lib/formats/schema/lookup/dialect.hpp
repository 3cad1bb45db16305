#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"

namespace sortie::schema {

/// Draft 6 is read as draft-07, which only adds to it.
enum class Draft : std::uint8_t { draft4, draft7, draft2019, draft2020 };

/// How a schema is read: its draft, less any vocabulary that a metaschema of its own leaves out.
struct Dialect {
  Draft draft = Draft::draft7;
  bool is_stated = false;  ///< A `$schema` said so, here or in the schema that referred to this.
  bool has_applicators = true;
  bool has_validation = true;
  bool has_unevaluated = true;
  bool asserts_formats = false;

  /// From 2019-09, a `$ref` is one keyword among the others, and does not replace them.
  [[nodiscard]] bool is_modern() const { return draft >= Draft::draft2019; }

  /// The keyword's value, or a missing node if it is absent or means nothing in this dialect.
  [[nodiscard]] const Node& keyword(const Node& schema, std::string_view name) const;

  /// Throws `Error` at a keyword of another draft, if passing over it would let bad data through.
  void refuse_if_foreign(const Node& keyword) const;

  /// Which of our own schemas says what each keyword may hold.
  [[nodiscard]] std::string_view metaschema() const;
};

/// The dialect whose metaschema has this address at json-schema.org.
std::optional<Dialect> standard_dialect(std::string_view uri);

/// The dialect that a studio's own metaschema defines. Throws `Error` if it cannot be honoured.
Dialect dialect_defined_by(const Node& metaschema);

/// Throws `Error` at a `$schema` that names no dialect that can be read.
[[noreturn]] void refuse_dialect(const Node& named);

/// Whether some draft defines a keyword that tests values, or holds or names schemas.
bool is_keyword(std::string_view name);
/// Every name that `is_keyword` takes, sorted.
std::vector<std::string> keyword_names();

/// Whether a keyword can refuse a value, unlike `title` or `definitions`.
bool can_refuse(std::string_view keyword);

/// Whether a keyword's value is a schema or a list of them, or else an object of them.
bool holds_schemas(std::string_view keyword);
bool holds_named_schemas(std::string_view keyword);

// Keywords of a studio's schema that look like checks, but that the standard ignores.

/// Warns of each key of `schema` that is no keyword, but is close to one.
void warn_of_misspelt_keywords(const Node& schema, Diagnostics& warnings);

/// For drafts before 2019-09: warns of each check that stands beside the `$ref` of `schema`,
/// unless `target`, the schema that it names, makes the same check.
void warn_of_keywords_beside_ref(const Node& schema, const Node& target, Diagnostics& warnings);

}  // namespace sortie::schema
