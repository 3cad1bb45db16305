#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "sortie/stage/loading/tables.hpp"

namespace sortie::stage {

/// Turns a file's numbers into the model's, which count time in ticks.
struct Units {
  double pixel = 1;  ///< One pixel in the field's units, for defaults.
  double ticks = 1;  ///< In the file's unit of time.

  [[nodiscard]] double length(const Node& value, double pixels) const {
    return value.number(pixels * pixel);
  }
  [[nodiscard]] double rate(const Node& value, double otherwise = 0) const {
    return value.is_number() ? value.number() / ticks : otherwise;
  }
  [[nodiscard]] double speed(const Node& value, double pixels) const {
    return rate(value, pixels * pixel);
  }
  [[nodiscard]] double acceleration(const Node& value) const { return rate(value) / ticks; }
};

/// The ids of one table, and which of them something uses.
class IdIndex {
 public:
  IdIndex(const Rule& unknown, std::string_view key, std::string_view noun, std::string_view plural)
      : unknown_(unknown), key_(key), noun_(noun), plural_(plural) {}

  /// Gives the row that `id` names the next index. False if it has no sound id of its own.
  bool define(const Node& id, Diagnostics& diagnostics);
  /// Gives the next index to a row that no file holds.
  void define_built_in(std::int64_t id);
  [[nodiscard]] bool has(std::int64_t id) const { return index_.contains(id); }

  /// The index of the row that `id` names; `kNone`, and a report unless it is in doubt, if none.
  std::uint32_t use(const Node& id, Diagnostics& diagnostics);

  void report_unused(Diagnostics& diagnostics) const;

  bool whole = true;       ///< Every row is known.
  bool uses_known = true;  ///< Every reference is.

 private:
  /// As the studio calls it.
  [[nodiscard]] std::string_view key_of(const Node& id) const {
    return id.key().empty() ? key_ : id.key_as_written();
  }

  const Rule& unknown_;
  std::string_view key_, noun_, plural_;
  std::unordered_map<std::int64_t, std::uint32_t> index_;
  std::vector<const Node*> unused_;  ///< By index: the id, until something uses it.
  std::vector<Span> places_;         ///< By index.
  std::string choices_;              ///< The hint for an unknown id, once one was needed.
};

/// What the parts of the meaning pass share.
struct Loading {
  explicit Loading(const Origin& from);

  const Origin& origin;
  Diagnostics& diagnostics;
  Model model;
  Units units;
  IdIndex bullets, guns, enemies, components;
  /// False for tables on their own, whose ids may lead to files that are not at hand.
  bool is_stage = false;
  /// A key of the root is wrong, so a setting may not be what its author meant.
  bool settings_in_doubt = false;
  std::map<std::pair<const Source*, double>, std::shared_ptr<const bulletml::Program>> patterns;

  [[nodiscard]] bool is_wrong(const Node& node) const {
    return diagnostics.has_errors() && diagnostics.has_error_in(node.span());
  }
};

/// The hint for an id that is given twice.
std::string first_given_at(Span first, Span second);

/// Leaves `bullet` for the caller to set.
Gun read_gun(const Node& row, Loading& loading);

/// Fills the model's bullets, guns and enemies.
void read_rows(Tables& tables, Loading& loading);

/// Fills its entries, mounts, events and verses, the player's included.
void read_queue(const Table& queue, Loading& loading);

}  // namespace sortie::stage
