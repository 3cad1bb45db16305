#pragma once

#include <string>

#include "commands/job.hpp"
#include "load/play_options.hpp"
#include "trace/writer.hpp"

namespace sortie {

/// What to make of a run: a trace, a hash or a summary, its events, a plot and a verdict.
struct RunOutputs {
  std::string path;  ///< Empty: standard output, unless `hash` or `summary` takes its place.
  TraceOptions trace;
  std::string events;
  Writer* events_sink = nullptr;  ///< Takes the events in place of a file, for a suite.
  std::string expect;             ///< A scene file whose rules the run is held to.
  std::string plot;
  std::string page;                  ///< Written by `record` itself.
  std::optional<std::string> verse;  ///< Every output shows only this verse's ticks.
  bool hash = false;
  bool summary = false;

  /// Throws `Error` if the flags contradict each other.
  void require_consistent() const;
  /// Whether anything here reads named values or events.
  [[nodiscard]] bool reads_events() const;
  /// Plays to the end, and judges the run.
  Outcome write(Run& run, Context& context) const;
};

struct SimJob : Job {
  std::string input;
  PlayOptions play;
  RunOutputs outputs;
  bool each_gun = false;

  Outcome run(Context& context) const override;
  JobParts parts() override { return {input, &play, &outputs, each_gun}; }
};

}  // namespace sortie
