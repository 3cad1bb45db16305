// One libFuzzer target for every parser. scripts/fuzz chooses the parser with two variables:
//   FUZZ_FILE      where to put each input
//   FUZZ_COMMANDS  command lines to run on it, split by ";"; the word @ is the input itself

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <utility>

#include "command.hpp"
#include "commands/report/findings.hpp"
#include "formats/source/text.hpp"

namespace {

using namespace sortie;

class Discard final : public Writer {
 public:
  void write(std::string_view /*bytes*/) override {}
};

// An input may name other files, and must not wander out of the scratch folder.
bool leaves_the_folder(std::string_view input) {
  for (std::size_t i = 1; i + 1 < input.size(); ++i) {
    if (input[i] == '.' && input[i - 1] == '.') return true;
    const bool starts_a_word = input[i - 1] == '"' || input[i - 1] == '=' || input[i - 1] == ',';
    const bool is_root = input[i] == '/' || input.substr(i).starts_with(R"(\\)");
    if (starts_a_word && is_root && input[i + 1] != '>') return true;
  }
  return false;
}

/// False if the job refused its input.
bool run_command(const Job& job) {
  Discard nowhere;
  Files files(nowhere);
  Diagnostics diagnostics;
  Progress silent;
  Context context{files, diagnostics, nowhere, silent};
  // Any other exception is a finding, and is left to end the process.
  bool has_finished = false;
  try {
    job.run(context);
    has_finished = true;
  } catch (const Error& error) {
    diagnostics.add(error.diagnostic());
  } catch (const InvalidInput&) {
    if (!diagnostics.has_errors()) std::abort();
  }
  nowhere.write(report::diagnostics_text(diagnostics, false));
  return has_finished;
}

/// Parsed once, unless the input is one of its words.
class FuzzedCommand {
 public:
  explicit FuzzedCommand(std::string_view text) : text_(text) {
    for (const std::string_view word : split(trimmed(text), ' ')) words_.emplace_back(word);
    if (words_.back() != "@") job_ = cli::parse_job(words_);
  }

  void run(std::string_view input) {
    if (!job_) {
      if (input.empty() || input.starts_with("--")) return;
      words_.back() = input;
    }
    const bool took_it = job_ ? run_command(*job_) : run_command(*cli::parse_job(words_));
    if (took_it && !std::exchange(has_taken_one_, true))
      std::cerr << "took an input: " << text_ << '\n';
  }

 private:
  std::string text_;
  bool has_taken_one_ = false;  ///< scripts/fuzz fails a command that never does.
  std::vector<std::string> words_;
  std::unique_ptr<Job> job_;
};

const char* variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) std::abort();
  return value;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static std::vector<FuzzedCommand> commands = [] {
    std::vector<FuzzedCommand> parsed;
    for (const std::string_view text : split(variable("FUZZ_COMMANDS"), ';'))
      parsed.emplace_back(text);
    return parsed;
  }();
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  if (leaves_the_folder(input)) return 0;
  std::ofstream(variable("FUZZ_FILE"), std::ios::binary) << input;
  for (FuzzedCommand& command : commands) command.run(input);
  return 0;
}
