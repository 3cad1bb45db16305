#pragma once

#include <memory>
#include <string>

#include "commands/record/engine.hpp"
#include "trace/spool.hpp"

namespace sortie::record {

/// One play of a scene, as the recorder scripts in `assets` wrote it down.
struct Take {
  std::shared_ptr<Spool> trace;
  std::int64_t ticks = 0;            ///< How many it holds, from tick 0.
  bool is_whole = false;             ///< The recorder reached the last tick.
  std::string unknown_action;        ///< One of the input's, which the project does not have.
  std::vector<std::string> actions;  ///< The project's, if so.
};

/// A file that is missing or cut short gives a take that is not whole. `name` is for messages.
Take read_take(const std::string& path, const std::string& name, const EngineRun& run);

/// In words, the first place where two whole takes of one length differ. Empty if they do not.
std::string first_difference(const Take& first, const Take& second, const ValueFilter& values);

}  // namespace sortie::record
