#include <fmt/core.h>

#include "usage.hpp"

namespace sortie::cli {
namespace {

/// One line of text that roff will not take for a request, with hyphens that can be pasted.
std::string roff(std::string_view text) {
  std::string line = replaced(replaced(replaced(text, '\\', "\\e"), '-', "\\-"), '\'', "\\(aq");
  line = replaced(replaced(line, '`', "\\(ga"), '\n', " ");
  return line.starts_with('.') ? "\\&" + line : line;
}

std::string roff_flag(const Flag& flag) {
  std::string text = fmt::format(".TP\n\\f{}{}\\fR", flag.positional() ? 'I' : 'B',
                                 replaced(roff(flag.names), ',', ", "));
  if (!flag.value_name.empty()) text += " \\fI" + roff(flag.value_name) + "\\fR";
  text += "\n" + roff(flag.help) + (flag.help.ends_with('.') ? "\n" : ".\n");
  for (std::size_t index = 0; index < flag.choices.size(); ++index) {
    text += (index == 0 ? "One of: " : " ") + roff(flag.choices[index]) +
            (index + 1 == flag.choices.size() ? ".\n" : ",");
  }
  if (flag.repeatable && !flag.positional()) text += "May be given more than once.\n";
  return text;
}

std::string roff_command(const Usage& usage) {
  std::string text = ".SS sortie " + roff(usage.path);
  for (const Flag& argument : usage.arguments) {
    const std::string name = roff(argument.names) + (argument.repeatable ? "..." : "");
    text += argument.required ? " " + name : " [" + name + "]";
  }
  text += "\n" + roff(usage.command->summary) + ".\n";
  for (const Flag& argument : usage.arguments) text += roff_flag(argument);
  for (const Flag& flag : usage.flags) text += roff_flag(flag);
  if (usage.command->examples.empty()) return text;
  text += ".PP\nExamples:\n.RS 4\n.EX\n";
  for (const std::string_view example : usage.command->examples) text += roff(example) + "\n";
  return text + ".EE\n.RE\n";
}

struct ManJob : Job {
  std::string output = "-";

  Outcome run(Context& context) const override {
    std::string page = ".TH SORTIE 1 \"\" \"sortie " SORTIE_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
sortie \- check a 2D game in its build
.SH SYNOPSIS
\fBsortie\fR \fICOMMAND\fR [\fIFLAG\fR]... [\fIFILE\fR]...
.SH DESCRIPTION
sortie checks a Godot project, guards a game with golden files, and plays and draws movement, bullets and levels.
Results go to standard output and messages to standard error.
A file named \- is standard input or output.
An output file appears whole or not at all.
.SH COMMANDS
)";
    for (const Usage& usage : usages()) {
      if (usage.subcommands.empty()) page += roff_command(usage);
    }
    page += ".SH FLAGS OF EVERY COMMAND\n";
    for (const Flag& flag : common_flags()) page += roff_flag(flag);
    page += R"(.SH EXIT STATUS
.TP
.B 0
Done, or the answer is yes.
.TP
.B 1
The answer is no: invalid, different, stale, missed or impossible.
.TP
.B 2
The command could not run.
.TP
.B 3
\fBdodge\fR or \fBexplore \-\-reach\fR could not decide.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is set, nothing is printed in colour.
.SH SEE ALSO
The manual is in \fIshare/doc/sortie\fR under the prefix that sortie was installed to, and the
JSON Schemas are in \fIshare/sortie/schemas\fR.
)";
    context.files.write(output, page);
    return Outcome::yes;
  }
};

std::unique_ptr<Job> declare_man(Flags& flags) {
  auto job = std::make_unique<ManJob>();
  flags.text("-o,--output", "FILE", "Where it goes (default: standard output)", job->output);
  return job;
}

}  // namespace

Command man_command() {
  return {.name = "man",
          .summary = "Print the man page, for `man -l -`",
          .examples = {"sortie man -o sortie.1"},
          .declare = declare_man,
          .can_warn = false};
}

}  // namespace sortie::cli
