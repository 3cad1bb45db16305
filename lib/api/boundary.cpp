#include "api/boundary.hpp"

#include "formats/source/diagnostic_text.hpp"
#include "load/context.hpp"
#include "runtime/support/workers.hpp"

namespace sortie::api {
namespace {

struct LastError {
  std::string text;
};
thread_local const char* last_error = "";

std::string errors_as_text(const Diagnostics& diagnostics) {
  std::string text = report::diagnostics_text(diagnostics, false, false);
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace

Refusal current_refusal() {
  Diagnostics diagnostics;
  try {
    attempt(diagnostics, []() -> Outcome { throw; });
  } catch (const Refusal& refusal) {
    return refusal;
  }
  return {SORTIE_FAILED, errors_as_text(diagnostics)};
}

void refuse(sortie_status status, std::string message, std::string hint) {
  Diagnostics diagnostics;
  diagnostics.report(code::kUsage, {}, std::move(message), std::move(hint));
  throw Refusal{status, errors_as_text(diagnostics)};
}

void refuse_on_errors(const Diagnostics& diagnostics) {
  if (diagnostics.has_errors()) throw Refusal{SORTIE_FAILED, errors_as_text(diagnostics)};
}

sortie_status note_failure() noexcept {
  try {
    Refusal refusal = current_refusal();
    per_thread<LastError>().text = std::move(refusal.text);
    last_error = per_thread<LastError>().text.c_str();
    return refusal.status;
  } catch (...) {
    last_error = "sortie: error[memory]: there is not enough memory, or a callback threw";
    return SORTIE_FAILED;
  }
}

}  // namespace sortie::api

const char* sortie_error() { return sortie::api::last_error; }
