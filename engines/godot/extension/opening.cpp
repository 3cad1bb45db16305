#include "opening.hpp"

#include <algorithm>

namespace sortie::godot {

Opening::Opening(Instance& opener, const Variant& path, const Variant& options) {
  // The inspector may have saved the path as a uid.
  Variant plain = path.text();
  if (path.text().starts_with("uid://")) {
    const Variant uids = Variant::singleton("ResourceUID");
    plain = uids.call("get_id_path", {uids.call("text_to_id", {plain})});
  }
  path_ = (plain.call("is_absolute_path").boolean() ? "" : "res://") + plain.text();
  opener.error.clear();
  opener.is_quiet = options.at("quiet").boolean();
  for (const std::string& key : options.call("keys").texts()) {
    is_sound_ = is_sound_ && take_option(opener, key, options.at(key));
  }
  for (const std::string& each : overrides_) override_pointers_.push_back(each.c_str());
  options_.overrides = override_pointers_.data();
  options_.override_count = override_pointers_.size();
  options_.difficulty = difficulty_.c_str();
  options_.gun = gun_.c_str();
  options_.verse = verse_.c_str();
}

bool Opening::take_option(Instance& opener, const std::string& key, const Variant& value) {
  const auto expect = [&](Type type, const std::string& what) {
    return value.converts_to(type) || opener.refuse("the option \"" + key + "\" must be " + what);
  };
  if (key == "seed") {
    options_.has_seed = 1;
    options_.seed = static_cast<std::uint64_t>(value.integer());
    return expect(kInt, "an int");
  }
  if (key == "rank") {
    options_.has_rank = 1;
    options_.rank = value.number();
    return expect(kFloat, "a float");
  }
  if (key == "difficulty") {
    difficulty_ = value.text();
    return expect(kString, "a String");
  }
  if (key == "gun") {
    gun_ = value.text();
    return expect(kInt, "an int");
  }
  if (key == "verse") {
    verse_ = value.text();
    return expect(kString, "a String");
  }
  if (key == "field") {
    options_.field_width = value.vector().x;
    options_.field_height = value.vector().y;
    return expect(kVector2, "a Vector2");
  }
  if (key == "overrides") {
    overrides_ = value.texts();
    return expect(kStrings, "an array of \"PATH=VALUE\"");
  }
  if (key == "threads") {
    options_.threads =
        static_cast<std::int32_t>(std::clamp<std::int64_t>(value.integer(), -1, INT32_MAX));
    return expect(kInt, "an int");
  }
  if (key == "skip_hash") options_.skip_hash = value.boolean() ? 1 : 0;
  if (key == "skip_hash" || key == "quiet") return expect(kBool, "a bool");
  return opener.refuse(
      "there is no option \"" + key +
      "\"\n      = options are difficulty, field, gun, overrides, quiet, rank, seed, "
      "skip_hash, threads and verse");
}

int Opening::read(void* self, const char* path, const void** bytes, std::size_t* size) {
  Opening& opening = *static_cast<Opening*>(self);
  if (!Variant::call_static({"FileAccess", "file_exists", path}).boolean()) return 1;
  const Variant file = Variant::call_static({"FileAccess", "open", path, /* READ */ 1});
  if (!file.call("is_open").boolean()) return 1;
  opening.file_ = file.call("get_buffer", {file.call("get_length")});
  *size = opening.file_.call("size").integer();
  if (*size > 0) *bytes = engine.packed_byte_array_operator_index_const(opening.file_.native(), 0);
  opening.files_read_.insert(path);
  return 0;
}

int Opening::list(void* self, const char* folder, const void** bytes, std::size_t* size) {
  const Variant access = Variant::call_static({"DirAccess", "open", folder});
  const Variant files = access.call("get_files");
  if (files.type() == kNil) return 1;
  std::string& listing = static_cast<Opening*>(self)->listing_;
  listing.clear();
  for (const std::string& name : files.texts()) {
    // What the editor keeps beside a file is none of the game's data.
    if (!name.ends_with(".import") && !name.ends_with(".uid") && !name.ends_with(".translation")) {
      listing += name + '\n';
    }
  }
  for (const std::string& name : access.call("get_directories").texts()) listing += name + "/\n";
  *bytes = listing.data();
  *size = listing.size();
  return 0;
}

}  // namespace sortie::godot
