#pragma once

#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "commands/validate/validate.hpp"
#include "formats/schema/lookup/catalog.hpp"
#include "formats/schema/schema.hpp"

namespace sortie {

/// A studio's own schemas, and which files each is for. Any thread may ask it.
class StudioSchemas {
 public:
  /// Compiles each `--schema`, and throws `Error` if one cannot be used.
  StudioSchemas(const ValidateJob& job, const Files& files);

  /// Whether a file that was found in a folder is to be read.
  [[nodiscard]] bool takes(const std::string& path) const;

  /// Those of every glob that matches.
  [[nodiscard]] std::vector<Schema> matching(const std::string& path) const;
  /// Those given with no glob, which are for the files that have no other.
  [[nodiscard]] const std::vector<Schema>& defaults() const { return defaults_; }

  /// The local schema that a file's own `$schema` names. Throws `Error` if it cannot be used.
  Schema named_by(const Node& address);

  /// Before the run: whether a file may hold an id, which ties it to the other files.
  [[nodiscard]] bool has_ids() const;

  /// After the run: what is amiss in the schemas and their globs, and the data that none took.
  [[nodiscard]] Diagnostics warnings(std::span<const std::string> checked,
                                     std::span<const std::string> passed_over) const;

 private:
  struct Rule {
    std::string glob;
    std::string path;
    Schema schema;
  };
  struct Compiled {
    std::optional<Schema> schema;
    Diagnostics warnings;
    std::exception_ptr error;
  };

  const Compiled& compiled(const std::string& path, std::string_view fragment = {});
  [[nodiscard]] bool is_schema_or_suite(const std::string& path) const;

  const ValidateJob& job_;
  StringWriter nowhere_;
  Files files_;
  schema::Catalog catalog_;
  std::vector<Rule> rules_;
  std::vector<Schema> defaults_;
  std::set<std::string> schema_paths_;
  std::mutex mutex_;  ///< Guards `files_`, `catalog_` and `compiled_`.
  std::map<std::pair<std::string, std::string>, Compiled> compiled_;
};

}  // namespace sortie
