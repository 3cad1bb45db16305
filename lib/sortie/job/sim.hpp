#pragma once

#include <string>

#include "sortie/job/job.hpp"
#include "sortie/job/play_options.hpp"
#include "sortie/trace/trace_writer.hpp"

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
