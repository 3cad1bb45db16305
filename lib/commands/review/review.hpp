#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sortie::review {

/// A row of a file whose things differ from the golden's: a gun, an enemy, an agent or a layer.
struct Mover {
  std::string name;  ///< `gun 3 "spiral"`.
  std::string file;
  std::int64_t line = 0;   ///< 0 for the whole file.
  std::string detail;      ///< `of "boss", from tick 60`; may be empty.
  std::int64_t order = 0;  ///< Three times the tick at which it first differs, give or take one.

  /// The same for the same row, in whichever case it is played.
  [[nodiscard]] std::string key() const;
  /// "guns.csv:2".
  [[nodiscard]] std::string place() const;
};

struct FigureChange {
  std::string name;
  std::string old_value;
  std::string new_value;
  bool is_sampled = false;  ///< Counted in a trace that leaves ticks out.
};

/// Why one case failed, for someone who did not make the change.
struct Review {
  std::vector<Mover> movers;          ///< Empty if the golden cannot tell.
  bool is_in_order = false;           ///< There are movers, and the first to differ comes first.
  std::vector<std::string> suspects;  ///< Without movers: the keys of all that might be to blame.
  std::vector<FigureChange> figures;
  std::string png;  ///< Only what differs, if pictures were asked for.
};

}  // namespace sortie::review
