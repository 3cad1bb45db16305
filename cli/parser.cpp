#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "formats/files/file_system.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "os/platform.hpp"
#include "usage.hpp"

namespace sortie::cli {
namespace {

const Command& command_named(std::span<const Command> table, const std::string& name,
                             std::string_view path) {
  std::vector<std::string> names;
  for (const Command& command : table) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  fail_usage(fmt::format("{} has no command {}", path, in_quotes(name)),
             suggestion(name, names, "commands"));
}

/// The first of a flag's names that is not a single letter.
std::string long_name(const Flag& flag) {
  const std::vector<std::string_view> names = split(flag.names, ',');
  return std::string(names.front().size() > 2 ? names.front() : names.back());
}

std::string see_help(std::string_view path) { return fmt::format("see `{} --help`", path); }

[[noreturn]] void fail_unexpected(const std::string& word, const Flags& flags,
                                  std::string_view path) {
  if (!word.starts_with('-') || word == "-") {
    fail_usage(fmt::format("{} is one argument too many", in_quotes(word)), see_help(path));
  }
  std::vector<std::string> names{"--help"};
  for (const Flag& flag : flags.all()) {
    if (!flag.positional()) names.push_back(long_name(flag));
  }
  const std::string_view name = split(word, '=').front();
  fail_usage(fmt::format("{} has no flag {}", path, in_quotes(name)),
             nearest_word(name, names) ? suggestion(name, names, "flags") : see_help(path));
}

CLI::Option* declare_to(CLI::App& app, const Flag& flag) {
  CLI::Option* option = flag.positional() || !flag.value_name.empty()
                            ? app.add_option(flag.names)
                            : app.add_flag(flag.names)->disable_flag_override();
  if (flag.positional() && flag.repeatable) option->expected(1, -1)->allow_extra_args();
  return option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void take_value(const Flag& flag, const std::string& value, std::size_t times_before) {
  const bool is_switch = !flag.positional() && flag.value_name.empty();
  try {
    if (times_before > 0 && !flag.repeatable && !is_switch) fail_usage("it is given twice");
    // An unset variable in a script leaves a flag empty, or makes it swallow the next.
    if (value.empty() || (!flag.positional() && value.starts_with("--"))) {
      fail_usage("its value is missing");
    }
    flag.take(value);
  } catch (const Error& error) {
    Diagnostic named = error.diagnostic();
    named.message = fmt::format("{}: {}", long_name(flag), named.message);
    throw Error(std::move(named));
  }
}

/// The values that one word stands for. On Windows a path gets forward slashes, so that it is
/// printed as on any system, and an argument's glob is expanded, which no shell there does.
std::vector<std::string> values_of(const Flag& flag, std::string word) {
  if (!os::kIsWindows || !flag.takes_path()) return {word};
  std::ranges::replace(word, '\\', '/');
  if (!flag.positional() || !is_glob(word)) return {word};
  std::vector<std::string> matches = disk().expand_path_glob(word);
  return matches.empty() ? std::vector{word} : matches;
}

// False if the help is wanted.
bool take_flags(std::span<const std::string> arguments, const Flags& flags, std::string_view path) {
  CLI::App app;
  app.allow_extras();
  app.allow_windows_style_options(false);  // A word that starts with a slash is a path.
  std::map<const CLI::Option*, const Flag*> flag_of;
  for (const Flag& flag : flags.all()) flag_of[declare_to(app, flag)] = &flag;
  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    return false;
  } catch (const CLI::ParseError& error) {
    const std::string_view message = error.what();
    fail_usage(message.ends_with("missing") ? arguments.back() + ": its value is missing"
                                            : std::string(message),
               see_help(path));
  }
  for (const std::string& word : app.remaining()) {
    if (word != "--") fail_unexpected(word, flags, path);
  }
  std::map<const Flag*, std::size_t> times;
  for (const CLI::Option* option : app.parse_order()) {
    const Flag* flag = flag_of.at(option);
    const std::size_t before = times[flag]++;
    std::size_t taken = before;
    for (const std::string& value : values_of(*flag, option->results().at(before)))
      take_value(*flag, value, taken++);
  }
  for (const Flag& flag : flags.all()) {
    if (flag.required && !times.contains(&flag)) {
      fail_usage(fmt::format("{} needs {}", path, long_name(flag)), see_help(path));
    }
  }
  return true;
}

}  // namespace

void add_common_flags(Flags& flags, CommonOptions& options) {
  flags.text("--depfile", "FILE", "On success, list every file read, for Make or Ninja",
             options.depfile);
  flags.toggle("-q,--quiet", "Print no warnings, notes or progress on standard error",
               options.quiet);
}

Invocation parse_command_line(std::span<const std::string> arguments) {
  Invocation invocation;
  const Command* command = &program();
  std::string path(command->name);
  bool wants_help = false;
  for (; command->declare == nullptr && !arguments.empty(); arguments = arguments.subspan(1)) {
    const std::string& word = arguments.front();
    if (word == "--version") return {.text = "sortie " SORTIE_VERSION "\n"};
    if (word == "--help" || word == "-h" || word == "help") {
      wants_help = true;
    } else if (word == "--quiet" || word == "-q") {
      invocation.common.quiet = true;
    } else {
      command = &command_named(command->subcommands, word, path);
      path += " " + word;
    }
  }
  Flags flags;
  if (command->declare != nullptr) {
    invocation.job = command->make_job(flags);
    add_common_flags(flags, invocation.common);
    if (!wants_help && take_flags(arguments, flags, path)) return invocation;
  } else if (!wants_help) {
    std::vector<std::string> names;
    for (const Command& each : command->subcommands) names.emplace_back(each.name);
    fail_usage(fmt::format("{} needs a command: {}", path, listed(names, "or")), see_help(path));
  }
  return {.text = help_text(*command, path, flags)};
}

std::vector<std::string> with_paths_beside(std::string_view file,
                                           std::span<const std::string> command,
                                           std::span<const std::string> arguments) {
  std::vector<std::string> words;
  if (arguments.empty()) return words;
  const Command* named = &program();
  for (auto word = command.begin(); named->declare == nullptr; ++word) {
    named = &command_named(named->subcommands, *word, "sortie");
  }
  Flags flags;
  const std::unique_ptr<Job> job = named->make_job(flags);
  CommonOptions common;
  add_common_flags(flags, common);
  const auto value_beside = [&](const Flag& flag, const std::string& value) {
    const std::size_t equals = value.find('=');
    if (!flag.has_prefix || equals == std::string::npos ||
        disk().is_plain_file(path_beside(file, value))) {
      return path_beside(file, value);
    }
    return value.substr(0, equals + 1) + path_beside(file, value.substr(equals + 1));
  };
  const Flag* awaiting_value = nullptr;
  for (const std::string& word : arguments) {
    std::string& given = words.emplace_back(word);
    if (const Flag* flag = std::exchange(awaiting_value, nullptr);
        flag != nullptr || !word.starts_with('-')) {
      if (flag == nullptr) given = path_argument(path_beside(file, word));
      if (flag != nullptr && flag->reads_file) given = path_argument(value_beside(*flag, word));
      continue;
    }
    const std::string name(split(word, '=').front());
    for (const Flag& flag : flags.all()) {
      if (flag.value_name.empty() || std::ranges::count(split(flag.names, ','), name) == 0)
        continue;
      if (name == word) {
        awaiting_value = &flag;
      } else if (flag.reads_file) {
        given = name + "=" + value_beside(flag, word.substr(name.size() + 1));
      }
    }
  }
  return words;
}

std::unique_ptr<Job> parse_job(std::span<const std::string> arguments) {
  Invocation invocation = parse_command_line(arguments);
  if (!invocation.job || !invocation.common.depfile.empty()) {
    fail_usage("--help, --version and --depfile cannot be used here");
  }
  return std::move(invocation.job);
}

}  // namespace sortie::cli
