#include "usage.hpp"

#include <fmt/core.h>

#include "formats/source/text.hpp"

namespace sortie::cli {
namespace {

void describe_group(const std::string& path, const Command& group, std::vector<Usage>& found) {
  Usage usage{.path = path, .command = &group};
  for (const Command& member : group.subcommands) usage.subcommands.push_back(&member);
  found.push_back(usage);
  for (const Command* member : usage.subcommands) {
    const std::string member_path = (path.empty() ? "" : path + " ") + std::string(member->name);
    if (member->declare == nullptr) {
      describe_group(member_path, *member, found);
      continue;
    }
    Flags flags;
    const std::unique_ptr<Job> job = member->make_job(flags);
    Usage& own = found.emplace_back(Usage{.path = member_path, .command = member});
    for (Flag flag : flags.all()) {
      flag.take = nullptr;
      (flag.positional() ? own.arguments : own.flags).push_back(std::move(flag));
    }
  }
}

std::string help_row(std::string_view left, std::string_view right, std::size_t width) {
  const std::string gap = left.size() + 2 > width ? "\n" + std::string(width + 2, ' ')
                                                  : std::string(width - left.size(), ' ');
  return fmt::format("  {}{}{}\n", left, gap, wrapped(right, width + 2));
}

std::string flag_row(const Flag& flag) {
  std::string left = flag.names;
  if (const std::size_t comma = left.find(','); comma != std::string::npos)
    left.insert(comma + 1, " ");
  if (!flag.value_name.empty()) left += " " + flag.value_name;
  std::string right = flag.help;
  if (!flag.choices.empty()) right += fmt::format(" [{}]", listed(flag.choices, "or"));
  if (flag.repeatable && !flag.positional()) right += " (repeatable)";
  return help_row(left, right, 24);
}

}  // namespace

std::string help_text(const Command& command, std::string_view path, const Flags& flags) {
  std::string usage(path);
  std::string arguments;
  std::string options;
  for (const Flag& flag : flags.all()) {
    (flag.positional() ? arguments : options) += flag_row(flag);
    if (!flag.positional()) continue;
    const std::string word = flag.names + (flag.repeatable ? "..." : "");
    usage += flag.required ? " " + word : " [" + word + "]";
  }
  std::string subcommands;
  for (const Command& each : command.subcommands) {
    subcommands += help_row(each.name, each.summary, 13);
  }
  std::string examples;
  for (const std::string_view example : command.examples)
    examples += fmt::format("  {}\n", example);

  std::string text = fmt::format("{}\n\nUsage: {}{} [FLAGS]\n", wrapped(command.summary, 0), usage,
                                 subcommands.empty() ? "" : " COMMAND");
  const auto add_section = [&](std::string_view title, const std::string& body) {
    if (!body.empty()) text += fmt::format("\n{}:\n{}", title, body);
  };
  add_section("Commands", subcommands);
  add_section("Arguments", arguments);
  add_section("Flags", options);
  if (&command == &program()) {
    add_section("Exit codes", "  0 done, or yes   1 no   2 could not run   3 could not decide\n");
  }
  add_section("Examples", examples);
  return text;
}

std::vector<Usage> usages() {
  std::vector<Usage> found;
  describe_group({}, program(), found);
  return found;
}

std::vector<Flag> common_flags() {
  Flags flags;
  CommonOptions options;
  add_common_flags(flags, options);
  flags.add("-h,--help", {}, "Show the command's flags, with examples", nullptr);
  std::vector<Flag> all(flags.all().begin(), flags.all().end());
  for (Flag& flag : all) flag.take = nullptr;
  return all;
}

std::string replaced(std::string_view text, char c, std::string_view replacement) {
  std::string result;
  for (const char each : text) result += each == c ? replacement : std::string_view(&each, 1);
  return result;
}

}  // namespace sortie::cli
