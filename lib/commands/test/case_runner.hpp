#pragma once

#include <functional>
#include <string>
#include <vector>

#include "commands/job.hpp"
#include "commands/record/record.hpp"
#include "commands/test/plan.hpp"
#include "commands/test/verdict.hpp"

namespace sortie::suite {

/// What a case's command did.
struct CaseRun {
  Outcome outcome = Outcome::failed;
  std::unique_ptr<Job> job;  ///< Null if its words could not be parsed.
  std::string output;
  std::string events;  ///< Empty unless the case has a golden for them.
  Diagnostics diagnostics;
  std::vector<std::string> inputs_among_goldens;
};

struct Judgement {
  Verdict verdict;
  /// The goldens that `--update` would write. Empty if something else is wrong.
  std::vector<std::string> stale;
  bool lacks_events = false;  ///< Its folder is in format 1, and has no golden for them.
  bool inputs_known = true;   ///< False if the command may have stopped before reading them all.
  std::vector<std::string> inputs_among_goldens;
};

/// Runs cases in this process, and may be used from several threads. It writes no file, and lets
/// no case write one.
struct CaseRunner {
  const Files& files;
  const CommandLine& command_line;
  const GoldenFolder& goldens;
  const WarningRules& warnings;  ///< The suite's, which hold beside each case's own.
  bool one_thread = false;       ///< Cases run side by side, so each should keep to its own thread.
  bool needs_events = false;     ///< A missing golden for a case's events fails it.
  bool illustrate = false;
  bool annotate = false;
  record::ScriptCoverage* coverage = nullptr;  ///< Gathers what the games' scripts ran.

  /// `adjust` may change the job before it runs.
  [[nodiscard]] CaseRun run(const Case& test, const std::function<void(Job&)>& adjust = {}) const;
  [[nodiscard]] Judgement judge(const Case& test) const;
};

}  // namespace sortie::suite
