#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sortie::report {

struct JunitCase {
  std::string name;
  std::string file;
  std::string failure;  ///< One line; empty if the case passed.
  std::string detail;   ///< The failure's body, or a passing case's output.
};

std::string junit_xml(std::string_view suite_name, std::span<const JunitCase> cases);

}  // namespace sortie::report
