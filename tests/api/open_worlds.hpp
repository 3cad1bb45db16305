#pragma once

#include <memory>
#include <string>

#include "sortie/sortie.h"

namespace sortie::test {

using WorldHandle = std::unique_ptr<sortie_world, decltype(&sortie_close)>;

inline WorldHandle owned(sortie_world* world) { return {world, sortie_close}; }

/// A world whose one file has this text.
inline WorldHandle open_text(std::string text, sortie_options options = {}) {
  options.size = sizeof options;
  options.user = &text;
  options.read = [](void* user, const char* path, const void** bytes, std::size_t* size) {
    *bytes = static_cast<const std::string*>(user)->data();
    *size = static_cast<const std::string*>(user)->size();
    return std::string_view(path) == "file" ? 0 : 1;
  };
  return owned(sortie_open("file", &options));
}

/// False if a step fails.
inline bool step_times(sortie_world* world, int ticks) {
  while (ticks > 0 && sortie_step(world) == SORTIE_OK) --ticks;
  return ticks == 0;
}

}  // namespace sortie::test
