#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "commands/job.hpp"
#include "trace/compare.hpp"

namespace sortie {

struct DiffJob : Job {
  enum class Subject { trace, picture, level };
  static constexpr std::array<std::string_view, 3> kSubjectNames{"trace", "picture", "level"};

  std::string expected;
  std::string actual;
  std::optional<Subject> subject;  ///< None: tell from the files' names.
  Tolerances tolerances;
  std::string plot;
  bool json = false;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
