#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "trace/spool.hpp"

namespace sortie::record {

/// Turns the bullets of the Godot add-on, which are no nodes, into rows of a trace. The third
/// bullet of gun 7 under the node `Stage` has the id `Stage/gun 7#3`.
class BulletReader {
 public:
  explicit BulletReader(Spool& trace) : trace_(trace) {}

  /// One stage's bullets in one tick. False if the bytes do not fit this layout:
  /// - the size of a text, in 32 bits, and that text: the node's id and each kind's gun, a line
  /// each
  /// - the x axis, the y axis and the origin of the field, as six floats
  /// - four columns: ids and kinds of 64 bits, positions of two floats, and radians of one
  [[nodiscard]] bool read(std::string_view bytes);
  /// Appends the tick's rows.
  void end_tick(std::vector<Sample>& samples);

 private:
  /// The trace's numbers, by the ids that one stage gives its bullets.
  using Numbers = std::unordered_map<std::uint64_t, std::uint32_t>;

  Spool& trace_;
  std::vector<Sample> samples_;
  // By node. A stage that is opened again reuses its ids, so none is kept once its bullet has gone.
  std::map<std::string, Numbers, std::less<>> last_tick_, this_tick_;
  std::map<std::string, std::int64_t> fired_;  ///< By node and gun.
};

}  // namespace sortie::record
