#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include "command.hpp"
#include "commands/depfile.hpp"
#include "commands/report/findings.hpp"
#include "formats/files/file_streams.hpp"
#include "os/platform.hpp"
#include "terminal.hpp"

namespace sortie::cli {
namespace {

/// Keeps results from landing in the middle of a progress bar.
class Results final : public Writer {
 public:
  Results(Writer& out, Messages& messages) : out_(out), messages_(messages) {}
  void write(std::string_view bytes) override {
    if (shares_terminal_) messages_.clear_bar();
    out_.write(bytes);
    if (shares_terminal_) std::fflush(stdout);
  }

 private:
  Writer& out_;
  Messages& messages_;
  bool shares_terminal_ = os::is_terminal(stdout);
};

Outcome carry_out(const Invocation& invocation, Diagnostics& diagnostics) {
  StdioWriter out(stdout, "<stdout>");
  Messages messages(invocation.common.quiet);
  Results results(out, messages);
  Files files(results);
  Context context{files, diagnostics, messages, messages, takes_color(stdout)};

  out.write(invocation.text);
  const Outcome outcome = invocation.job ? run(*invocation.job, context) : Outcome::yes;
  out.flush();
  // A build must try a failed check again, so that leaves no stamp.
  if (const std::string& depfile = invocation.common.depfile;
      !depfile.empty() && outcome == Outcome::yes) {
    files.write(depfile, depfile_text(files, depfile, messages));
    out.flush();
  }
  return outcome;
}

}  // namespace
}  // namespace sortie::cli

// Debian has Highway only as a shared library, which calibrates a benchmark timer as it loads. That
// takes 4 ms, and sortie's whole start takes 5. The loader prefers this function to Highway's own.
namespace hwy::platform {
[[gnu::visibility("default")]] std::uint64_t TimerResolution() {  // NOLINT(*-identifier-naming)
  return 1;
}
}  // namespace hwy::platform

int main(int count, char** words) {
  using namespace sortie;
  os::prepare_process();
  Diagnostics diagnostics;
  bool quiet = false;
  const Outcome outcome = attempt(diagnostics, [&] {
    const auto invocation =
        cli::parse_command_line(std::vector<std::string>(words + 1, words + count));
    quiet = invocation.common.quiet;
    return cli::carry_out(invocation, diagnostics);
  });
  std::fputs(report::diagnostics_text(diagnostics, cli::takes_color(stderr), !quiet).c_str(),
             stderr);
  return static_cast<int>(outcome);
}
