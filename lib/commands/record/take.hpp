#pragma once

#include <memory>
#include <optional>
#include <string>

#include "commands/record/engine_log.hpp"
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

struct TakeDifference {
  std::int64_t tick = 0;
  std::string words;
};

/// A window brings errors of its own, such as a graphics driver's.
enum class CompareErrors : bool { no, yes };

/// The first place where two takes differ, in the ticks that both have.
std::optional<TakeDifference> first_difference(const Take& first, const Take& second,
                                               const ValueFilter& values, CompareErrors errors);

}  // namespace sortie::record
