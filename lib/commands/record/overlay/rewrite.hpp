#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Turns a Godot 4 script into one that plays the same without a window or a clock. Every line keeps
// its number, and no class gains a member.

namespace sortie::record {

/// Where the recorder's scripts stand in a project. Godot gives no warnings about `addons`.
inline constexpr std::string_view kRecorderFolder = "addons/.sortie/";

/// Something that a script can do, and that a recording cannot play as players get it.
struct Unfaithful {
  std::string_view tokens;  ///< Apart by spaces.
  std::string_view cause;   ///< Follows "the game".
};

/// A rewritten script reports a use by its index here.
std::span<const Unfaithful> unfaithful_uses();

/// A line of a script, and the probe that tells whether it ran.
struct ProbedLine {
  std::int64_t line = 0;
  std::uint32_t probe = 0;
  std::string function;  ///< The name, if this entry stands for a function and not a statement.
};

struct Probes {
  std::uint32_t count = 0;  ///< Over the whole project.
  std::vector<ProbedLine> lines;
};

struct RewriteOptions {
  std::string resource;         ///< The `res://` path of the script's file.
  std::int64_t first_line = 1;  ///< In that file, where a built-in script starts lower down.
  /// In a window the pointer moves during a tick, and the renderer takes random numbers. The
  /// script then asks where the events left the pointer, and tells the recorder of each seed.
  bool has_window = false;
  Probes* probes = nullptr;  ///< Takes the script's probes. Null for a script with none.
};

std::string rewrite_script(std::string_view script, const RewriteOptions& options);

/// Changes when the rules of the rewriting do.
std::uint64_t rewrite_version();

}  // namespace sortie::record
