#pragma once

#include <string>

#include "analysis/trace/trace_writer.hpp"
#include "commands/job.hpp"
#include "commands/play_options.hpp"

namespace sortie {

struct SimJob : Job {
  std::string input;
  std::string output;  ///< Empty: standard output, unless `hash` or `summary` takes its place.
  PlayOptions play;
  TraceOptions trace;
  std::string plot;
  bool hash = false;
  bool summary = false;
  bool each_gun = false;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
