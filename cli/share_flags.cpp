#include "share_flags.hpp"

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::cli {

void add_share_flags(Flags& flags, int& jobs, suite::Shard& shard) {
  flags.integer("-j,--jobs", "How many to run at once (default: one for each core)", jobs, 1,
                limits::kThreads);
  flags.add("--shard", "I/N", "Run only the Ith of N shares, counting from 1",
            [&shard](const std::string& text) {
              const std::vector<std::string_view> parts = split(text, '/');
              const std::int64_t index = parse_integer(parts.front()).value_or(0);
              const std::int64_t count = parse_integer(parts.back()).value_or(0);
              if (parts.size() != 2 || index < 1 || index > count) {
                fail_usage("expected I/N, with I from 1 to N, not " + in_quotes(text));
              }
              shard = {static_cast<std::uint64_t>(index), static_cast<std::uint64_t>(count)};
            });
}

}  // namespace sortie::cli
