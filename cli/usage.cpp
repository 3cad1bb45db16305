#include "usage.hpp"

#include <algorithm>
#include <array>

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
    const std::unique_ptr<Job> job = member->declare(flags);
    Usage& own = found.emplace_back(Usage{.path = member_path, .command = member});
    for (Flag flag : flags.all()) {
      flag.take = nullptr;
      (flag.positional() ? own.arguments : own.flags).push_back(std::move(flag));
    }
  }
}

}  // namespace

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
