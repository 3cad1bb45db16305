#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What Godot's import takes from a file, so that an edit which changes none of it needs no import.

namespace sortie::record {

struct ImportFacts {
  /// Stands for the file's uid, global class or import settings. 0 if it has none.
  std::uint64_t digest = 0;
  std::uint32_t holds_script = 0;  ///< 1 for GDScript, built in or not.
  /// 1 for a script that asks which files there are, and so would miss an asset with no error.
  std::uint32_t looks_for_files = 0;
};

/// For a file of a Godot 4 project.
ImportFacts read_import_facts(const std::string& path);

/// Whether the engine reads the file as it is, or never reads it.
bool needs_no_importer(std::string_view path);

/// Whether the file is a picture, sound or font. The import of one makes nothing outside the
/// engine's own folder.
bool is_media(std::string_view path);

}  // namespace sortie::record
