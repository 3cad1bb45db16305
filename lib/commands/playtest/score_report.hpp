#pragma once

#include <string>

#include "commands/playtest/trial.hpp"
#include "trace/summary.hpp"

namespace sortie {

/// `gun 3 "spiral"`, or `the body of enemy 2`.
std::string culprit_name(const stage::Model& model, playtest::Culprit culprit);

/// "12.5 hits a minute · average · 32 runs".
std::string score_headline(const Trial& trial, const BotOptions& bot);

/// The hardest difficulty in full, then a line for each, and what was covered.
std::string score_text(std::span<const Trial> trials, const BotOptions& bot);

/// What `--json` prints.
Summary score_summary(std::span<const Trial> trials, const BotOptions& bot);

/// Only the rates, of the whole and of each verse: what a sweep adds to its columns.
Summary score_columns(const Trial& trial);

}  // namespace sortie
