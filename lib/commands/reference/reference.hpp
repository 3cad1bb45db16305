#pragma once

#include <string>

#include "commands/job.hpp"

// The commands that print what sortie knows, and read no input.

namespace sortie {

/// A kind's JSON Schema, whole in one document.
struct SchemaJob : Job {
  std::string kind;
  std::string output = "-";
  Outcome run(Context& context) const override;
};

/// A starter file of a kind.
struct InitJob : Job {
  std::string kind;
  std::string output = "-";
  bool force = false;
  Outcome run(Context& context) const override;
};

/// A diagnostic's help, or with no code the list of all.
struct ExplainJob : Job {
  std::string code;
  bool json = false;
  Outcome run(Context& context) const override;
};

}  // namespace sortie
