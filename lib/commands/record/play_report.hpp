#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/record/input_track.hpp"

namespace sortie::record {

/// A row of the input that could not be played.
struct Refusal {
  std::size_t row = 0;
  std::string message;
  std::string hint;
};

/// The first time that a line did something which a recording cannot play as players get it.
struct UnfaithfulUse {
  std::string cause;     ///< Follows "the game".
  std::string resource;  ///< `res://…`. Empty if no script is to blame.
  std::int64_t line = 0;
  std::int64_t tick = 0;
};

/// What Godot 4's recorder says beside the take.
struct PlayReport {
  std::optional<std::int64_t> tick_rate;  ///< The engine's own, at tick 0.
  std::optional<Refusal> refusal;
  std::vector<UnfaithfulUse> uses;
  std::vector<InputRow> captured;
  std::vector<std::string> unmatched_nodes;  ///< Of `--nodes`, and then of `--group`.
  std::vector<std::string> unmatched_groups;
  std::string reached_probes;  ///< A bit for each, the lowest first.
};

/// Reads the files that the recorder left in `folder`, as far as they are whole.
PlayReport read_play_report(const std::string& folder);

}  // namespace sortie::record
