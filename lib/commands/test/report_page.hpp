#pragma once

#include <span>
#include <string>

#include "commands/test/verdict.hpp"
#include "formats/files/files.hpp"

namespace sortie::suite {

/// Writes `folder`/index.html with its pictures and the pages of failed runs. The index has no
/// script.
void write_report_page(Files& files, const std::string& folder, const std::string& title,
                       std::span<const Verdict> verdicts);

}  // namespace sortie::suite
