#pragma once

#include <functional>

#include "load/context.hpp"
#include "render/page/html.hpp"

namespace sortie {

/// What `preview --watch` keeps drawn.
struct Watched {
  std::string output;
  bool has_pages = false;
  bool is_gallery = false;
  WarningRules warnings;
  /// Writes the output. Each call has a context of its own, which has read nothing yet.
  std::function<void(Context&, const page::WatchLink&)> draw;
};

/// Draws, and draws again whenever a file that was read changes, until the process is ended.
[[noreturn]] void watch(const Watched& watched, Context& context);

}  // namespace sortie
