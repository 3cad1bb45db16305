#include <algorithm>

#include "commands/report/diagnostic_json.hpp"
#include "commands/report/findings.hpp"
#include "commands/test/verdict.hpp"
#include "formats/json/json_writer.hpp"

namespace sortie::suite {

std::string verdicts_as_json(std::span<const Verdict> verdicts) {
  const auto row = [](const Verdict& verdict) {
    const auto moved = [](const review::Mover& mover) {
      return Json{{"file", mover.file}, {"line", mover.line}, {"message", mover_text(mover)}};
    };
    return Json{
        {"label", verdict.label},
        {"file", verdict.file},
        {"status", verdict.status_name()},
        {"text", verdict.text},
        {"changed", verdict.failed() && verdict.review ? json_list(verdict.review->movers, moved)
                                                       : Json::array()},
        {"diagnostics", json_list(verdict.diagnostics, report::diagnostic_json)},
        {"rerun", verdict.rerun},
        {"accept", verdict.accept}};
  };
  const auto failed = std::ranges::count_if(verdicts, &Verdict::failed);
  return json_document({{"passed", std::ssize(verdicts) - failed},
                        {"failed", failed},
                        {"cases", json_list(verdicts, row)}});
}

std::string labels_as_json(std::span<const std::string> labels) {
  const auto row = [](const std::string& label) { return Json{{"label", label}}; };
  return json_document({{"cases", json_list(labels, row)}});
}

}  // namespace sortie::suite
