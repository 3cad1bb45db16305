#pragma once

#include <sortie/sortie.h>

#include <set>

#include "classes.hpp"

namespace sortie::godot {

/// What one call of `open` hands to the C API: its path and options, and reading through
/// FileAccess, so that `res://` works in an exported pack.
class Opening {
 public:
  /// `opener` hears of a bad option.
  Opening(Instance& opener, const Variant& path, const Variant& options);
  Opening(const Opening&) = delete;
  Opening& operator=(const Opening&) = delete;

  [[nodiscard]] bool is_sound() const { return is_sound_; }
  [[nodiscard]] const char* path() const { return path_.c_str(); }
  [[nodiscard]] const sortie_options* options() const { return &options_; }
  [[nodiscard]] const std::set<std::string>& files_read() const { return files_read_; }

 private:
  bool take_option(Instance& opener, const std::string& key, const Variant& value);
  static int read(void* self, const char* path, const void** bytes, std::size_t* size);
  static int list(void* self, const char* folder, const void** bytes, std::size_t* size);

  bool is_sound_ = true;
  std::string path_, difficulty_, gun_, verse_;
  std::vector<std::string> overrides_;
  std::vector<const char*> override_pointers_;
  sortie_options options_{.size = sizeof(sortie_options), .read = read, .list = list, .user = this};
  Variant file_;  ///< These two keep what a callback has lent.
  std::string listing_;
  std::set<std::string> files_read_;
};

}  // namespace sortie::godot
