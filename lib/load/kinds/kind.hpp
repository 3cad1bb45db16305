#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source/node.hpp"
#include "load/context.hpp"
#include "trace/spool.hpp"

namespace sortie {

struct Kind;

/// A file that has been read, and parsed if it is JSON.
struct Input {
  std::string path;
  const Source* source = nullptr;
  Node root;                   ///< With `--set` applied. Missing unless the file is JSON.
  const Kind* kind = nullptr;  ///< Null if it is of no known kind.
  std::vector<std::string> deferred_sets;  ///< See `Kind::defers_set`.
  std::shared_ptr<const Spool> recording;  ///< A trace has this and no `root`; rules have both.
};

/// One kind of file: a row of the table in `kinds.cpp`.
struct Kind {
  enum class Plays : std::uint8_t { nothing, scene, bullets };

  std::string_view name;  ///< As in `"kind"`; also names its schema and its starter file.

  /// Extensions, with the dot, of this kind's formats that are not JSON. Such a file is handed over
  /// as bytes. Every other file is parsed as JSON.
  std::vector<std::string_view> extensions;

  /// Whether a file with no `"kind"` is of this one: by its fields, or by its bytes.
  bool (*recognises)(const Input&) = nullptr;

  /// The schema and meaning passes. Reports to `context.diagnostics`, or throws `Error`.
  /// Null for a level, whose checks need the analysis of its tiles.
  void (*check)(const Input&, Context&) = nullptr;

  Plays plays = Plays::nothing;
  bool has_gun_table = false;  ///< `--each-gun` can take it.
  CodeList codes;

  /// Whether a `--set` is about something in another file, and so is left to this kind's loader.
  bool (*defers_set)(const Node& root, std::string_view assignment) = nullptr;
};

std::span<const Kind> kinds();

/// In alphabetical order.
std::vector<std::string> kind_names();

/// Whether a file of this name could be of some kind, and so is worth reading.
bool has_known_extension(std::string_view path);

/// Throws, with a suggestion, if there is no such kind.
const Kind& kind_named(std::string_view name);

/// Reads a file, tells its kind unless `kind` names it, and applies `sets` and the file's `allow`.
Input read_input(const std::string& path, std::string_view kind, std::span<const std::string> sets,
                 Context& context);

/// The same, for a file that was named to be played, which may also be a trace.
Input read_playable(const std::string& path, std::string_view kind,
                    std::span<const std::string> sets, Context& context);

/// A recording as an input, which plays as a scene does.
Input recorded_input(std::shared_ptr<const Spool> recording, Files& files);

/// Throws unless `input` is of a known kind.
const Kind& require_kind(const Input& input);
/// The same, for a kind that can be played.
const Kind& require_playable(const Input& input);

}  // namespace sortie
