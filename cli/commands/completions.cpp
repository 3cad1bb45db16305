#include <fmt/core.h>

#include <array>

#include "formats/source/text.hpp"
#include "usage.hpp"

namespace sortie::cli {
namespace {

std::string spaced(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

std::string single_quoted(std::string_view text) {
  return "'" + replaced(text, '\'', "'\\''") + "'";
}

std::vector<Flag> every_flag(const Usage& usage) {
  std::vector<Flag> flags = usage.flags;
  for (const Flag& flag : common_flags()) flags.push_back(flag);
  return flags;
}

/// The patterns of a shell `case` for each command's words, such as " tiles"|" tiles build".
std::string path_patterns(const std::vector<Usage>& all) {
  std::string patterns;
  for (const Usage& usage : all) {
    if (!usage.path.empty()) patterns += (patterns.empty() ? "\" " : "|\" ") + usage.path + "\"";
  }
  return patterns;
}

std::string path_pattern(const Usage& usage) {
  return usage.path.empty() ? "\"\"" : "\" " + usage.path + "\"";
}

std::string bash_branch(const Usage& usage) {
  std::vector<std::string> words;
  for (const Command* member : usage.subcommands) words.emplace_back(member->name);
  if (!words.empty()) {
    return fmt::format("      words='{}' flags='--help{}'\n", spaced(words),
                       usage.path.empty() ? " --version" : "");
  }
  std::string values;
  for (const Flag& flag : every_flag(usage)) {
    words.push_back(replaced(flag.names, ',', " "));
    if (flag.value_name.empty()) continue;
    values += fmt::format("        {}) {} ;;\n", replaced(flag.names, ',', "|"),
                          flag.takes_path() ? "files=1" : "words='" + spaced(flag.choices) + "'");
  }
  const bool files = !usage.arguments.empty() && usage.arguments.front().takes_path();
  return fmt::format(
      "      flags='{}'\n      case $previous in\n{}        *) {} ;;\n      esac\n", spaced(words),
      values,
      files ? "files=1"
            : "words='" + (usage.arguments.empty() ? "" : spaced(usage.arguments.front().choices)) +
                  "'");
}

std::string bash_completions(const std::vector<Usage>& all) {
  std::string branches;
  for (const Usage& usage : all) {
    branches += fmt::format("    {})\n{}      ;;\n", path_pattern(usage), bash_branch(usage));
  }
  return fmt::format(R"sh(# shellcheck shell=bash
_sortie() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
  local command='' words='' flags='' files='' word
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case "$command $word" in {}) command+=" $word" ;; esac
  done
  case $command in
{}  esac
  [[ $current != -* ]] || words=$flags files=''
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
    if [[ $files ]]; then compgen -f -- "$current"; else compgen -W "$words" -- "$current"; fi)
}}
complete -o filenames -F _sortie sortie
)sh",
                     path_patterns(all), branches);
}

std::string zsh_text(std::string_view text) {
  std::string safe(text);
  for (const char c : {'\\', '[', ']', ':', '$', '`'})
    safe = replaced(safe, c, std::string{'\\', c});
  return safe;
}

std::string zsh_value(const Flag& flag) {
  return ":" + zsh_text(flag.positional() ? flag.names : flag.value_name) + ":" +
         (flag.takes_path()      ? "_files"
          : flag.choices.empty() ? " "
                                 : "(" + spaced(flag.choices) + ")");
}

std::string zsh_branch(const Usage& usage) {
  std::string specs;
  const auto add = [&](const std::string& spec) { specs += " \\\n        " + single_quoted(spec); };
  for (const Command* member : usage.subcommands)
    add(fmt::format("{}:{}", member->name, member->summary));
  if (!specs.empty())
    return "      local -a names=(" + specs + ")\n      _describe command names\n";
  for (const Flag& flag : every_flag(usage)) {
    for (const std::string_view name : split(flag.names, ',')) {
      add(fmt::format("{}{}[{}]{}", flag.repeatable ? "*" : "", name, zsh_text(flag.help),
                      flag.value_name.empty() ? "" : zsh_value(flag)));
    }
  }
  for (const Flag& argument : usage.arguments)
    add((argument.repeatable ? "*" : "") + zsh_value(argument));
  return "      _arguments" + specs + "\n";
}

std::string zsh_completions(const std::vector<Usage>& all) {
  std::string branches;
  for (const Usage& usage : all) {
    branches += fmt::format("    {})\n{}      ;;\n", path_pattern(usage), zsh_branch(usage));
  }
  return fmt::format(R"sh(#compdef sortie
_sortie() {{
  local command=''
  while (( CURRENT > 2 )); do
    case "$command $words[2]" in
      {}) command+=" $words[2]"; shift words; (( CURRENT-- )) ;;
      *) break ;;
    esac
  done
  case $command in
{}  esac
}}
if [[ $funcstack[1] == _sortie ]]; then _sortie "$@"; else compdef _sortie sortie; fi
)sh",
                     path_patterns(all), branches);
}

std::string fish_quoted(std::string_view text) {
  return "'" + replaced(replaced(text, '\\', "\\\\"), '\'', "\\'") + "'";
}

std::string fish_completions(const std::vector<Usage>& all) {
  std::string lines;
  for (const Usage& usage : all) {
    const std::string start =
        fmt::format("complete -c sortie -n '__sortie_in {}'", path_pattern(usage));
    for (const Command* member : usage.subcommands) {
      lines += fmt::format("{} -a {} -d {}\n", start, member->name, fish_quoted(member->summary));
    }
    if (!usage.subcommands.empty()) continue;
    for (const Flag& argument : usage.arguments) {
      lines +=
          start + (argument.takes_path() ? " -F\n" : " -a '" + spaced(argument.choices) + "'\n");
    }
    for (const Flag& flag : every_flag(usage)) {
      lines += start;
      for (const std::string_view name : split(flag.names, ',')) {
        lines += name.starts_with("--") ? fmt::format(" -l {}", name.substr(2))
                                        : fmt::format(" -s {}", name.substr(1));
      }
      if (!flag.value_name.empty()) lines += flag.takes_path() ? " -r -F" : " -x";
      if (!flag.choices.empty()) lines += " -a '" + spaced(flag.choices) + "'";
      lines += " -d " + fish_quoted(flag.help) + "\n";
    }
  }
  return fmt::format(R"sh(function __sortie_in
    set -l found ""
    for word in (commandline -opc)[2..]
        contains -- "$found $word" {}; and set found "$found $word"
    end
    test "$found" = "$argv[1]"
end
complete -c sortie -f
{})sh",
                     replaced(path_patterns(all), '|', " "), lines);
}

constexpr std::array<std::string_view, 3> kShells{"bash", "zsh", "fish"};
constexpr std::array kShellWriters{bash_completions, zsh_completions, fish_completions};

struct CompletionsJob : Job {
  std::size_t shell = 0;
  std::string output = "-";

  Outcome run(Context& context) const override {
    context.files.write(output, kShellWriters[shell](usages()));
    return Outcome::yes;
  }
};

std::unique_ptr<Job> declare_completions(Flags& flags) {
  auto job = std::make_unique<CompletionsJob>();
  flags
      .choice("SHELL", {}, "The shell to complete in", kShells,
              [&shell = job->shell](std::size_t index) { shell = index; })
      .required = true;
  flags.text("-o,--output", "FILE", "Where it goes (default: standard output)", job->output);
  return job;
}

}  // namespace

Command completions_command() {
  return {.name = "completions",
          .summary = "Print a script that completes commands and flags in a shell",
          .examples = {"sortie completions bash -o sortie.bash", "sortie completions fish"},
          .declare = declare_completions,
          .can_warn = false};
}

}  // namespace sortie::cli
