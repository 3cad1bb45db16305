#pragma once

#include <functional>
#include <memory>

#include "load/context.hpp"
#include "load/play_options.hpp"
#include "sortie/sortie.h"

namespace sortie::api {

/// The options that a game gave, from whatever release's header, checked and at today's size.
sortie_options checked_options(const sortie_options* given);

/// Checked options, as the flags that they stand for.
PlayOptions play_options_of(const sortie_options& options);

/// Runs `load`, with its path, on the disk or on the game's archive, and refuses with its errors.
/// Returns what was read, which the messages of a later failure quote.
std::shared_ptr<const Files> load_through(
    const sortie_options& options, const char* path,
    const std::function<void(const std::string&, Context&)>& load);

}  // namespace sortie::api
