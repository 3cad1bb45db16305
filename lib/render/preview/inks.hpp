#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "render/preview/captions.hpp"
#include "runtime/trace/frame.hpp"
#include "runtime/trace/run_info.hpp"

namespace sortie::preview {

/// The colour of each thing, and the legend of those that have been seen.
class Inks {
 public:
  explicit Inks(const RunInfo& info);

  /// Gives one agent a colour and a line of the legend to itself, in place of its block's.
  void single_out(std::uint64_t key, std::string id);

  [[nodiscard]] Color of(const Frame& frame, std::size_t row) const;
  /// An agent that is in a state has that state's colour.
  [[nodiscard]] bool has_state(const Frame& frame, std::size_t row) const {
    return row < frame.state.size() && frame.state[row] < seen_states_.size();
  }
  /// The colours of the looks, and then of the states.
  [[nodiscard]] std::vector<Color> all() const;

  void see(const Frame& frame);
  [[nodiscard]] std::vector<LegendEntry> legend() const;

 private:
  static Color state_color(std::size_t state);
  [[nodiscard]] std::vector<LegendEntry> legend_of_looks() const;

  const RunInfo& info_;
  std::vector<Color> colors_;
  std::vector<bool> seen_;
  std::vector<bool> seen_states_;
  std::vector<std::uint64_t> single_keys_;
  std::vector<LegendEntry> singles_;
};

}  // namespace sortie::preview
