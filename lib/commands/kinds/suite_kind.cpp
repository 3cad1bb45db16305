#include "commands/kinds/suite_file.hpp"

namespace sortie {

Kind suite_kind() {
  static constexpr std::array kCodes{&code::kUnusedCaseField, &code::kGoldenFolder,
                                     &code::kCaseFailed, &code::kBadTrace, &code::kBadCsv};
  return {
      .name = "suite",
      .recognises = [](const Input& input) { return bool(input.root["cases"].at(0)["run"]); },
      .check = [](const Input& input, Context& context) { load_suite(input, context.diagnostics); },
      .codes = kCodes};
}

}  // namespace sortie
