#pragma once

#include "commands/explore/search.hpp"
#include "load/context.hpp"

namespace sortie::explore {

/// A `record` case that is ready to be written down.
struct NewCase {
  std::string scene;
  std::vector<record::InputRow> input;
  std::int64_t ticks = 0;
  std::int64_t every = 1;
  std::string trace, events;  ///< Its goldens.
};

/// The fewest and shortest of the search's inputs that hold what it reached, and that no case holds
/// already. Each is recorded twice. One that does not repeat is named in the notes, and is cut
/// short or dropped.
std::vector<NewCase> choose_cases(const Search& search, Arcade& arcade, Context& context);

}  // namespace sortie::explore
