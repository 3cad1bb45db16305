#pragma once

#include <array>
#include <string>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "runtime/stage/world.hpp"

namespace sortie::stage {

/// Holds a run to its stage's budgets.
class BudgetWatch {
 public:
  /// After each step.
  void watch(const World& world);

  /// An error for each budget that was broken.
  void report(const Files& files, Diagnostics& diagnostics) const;

 private:
  struct Breach {
    Place where;
    std::string first;  ///< What happened at the first tick over the budget; empty if none was.
    double worst = 0;
    std::int64_t worst_tick = 0;
  };

  std::array<Breach, 4> breaches_;
};

}  // namespace sortie::stage
