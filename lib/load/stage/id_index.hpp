#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"

namespace sortie::stage {

/// The ids of one table, and which of them something uses.
class IdIndex {
 public:
  IdIndex(const DiagnosticCode& unknown, std::string_view key, std::string_view noun,
          std::string_view plural)
      : unknown_(unknown), key_(key), noun_(noun), plural_(plural) {}

  /// Gives the row that `id` names the next index. False if it has no sound id of its own.
  bool define(const Node& id, Diagnostics& diagnostics);
  /// Gives the next index to a row that no file holds.
  void define_built_in(std::int64_t id);
  [[nodiscard]] bool has(std::int64_t id) const { return index_.contains(id); }

  /// The index of the row that `id` names; `kNone`, and a report unless it is in doubt, if none.
  std::uint32_t use(const Node& id, Diagnostics& diagnostics);

  void report_unused(const Source& stage, Diagnostics& diagnostics) const;

  bool whole = true;       ///< Every row is known.
  bool uses_known = true;  ///< Every reference is.

 private:
  /// As the studio calls it.
  [[nodiscard]] std::string_view key_of(const Node& id) const {
    return id.key().empty() ? key_ : id.key_as_written();
  }

  const DiagnosticCode& unknown_;
  std::string_view key_, noun_, plural_;
  std::unordered_map<std::int64_t, std::uint32_t> index_;
  std::vector<const Node*> unused_;  ///< By index: the id, until something uses it.
  std::vector<Span> places_;         ///< By index.
  std::string choices_;              ///< The hint for an unknown id, once one was needed.
};

/// The hint for an id that is given twice.
std::string first_given_at(Span first, Span second);

}  // namespace sortie::stage
