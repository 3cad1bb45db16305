#pragma once

#include <string>

#include "formats/source/diagnostics.hpp"
#include "sortie/sortie.h"

// Where exceptions become the C API's codes and messages.
namespace sortie::api {

/// Ends a call with this status. Every other exception ends it with `SORTIE_FAILED`.
struct Refusal {
  sortie_status status = SORTIE_FAILED;
  std::string text;  ///< For `sortie_error`.
};

[[noreturn]] void refuse(sortie_status status, std::string message, std::string hint = {});
/// Refuses with the errors among these, if there are any.
void refuse_on_errors(const Diagnostics& diagnostics);

/// Inside a `catch`: what the exception comes to.
Refusal current_refusal();
/// Inside a `catch`: keeps the exception's message as this thread's error, and gives its status.
sortie_status note_failure() noexcept;

/// Runs a call that returns a status.
template <class Work>
int status_of(Work work) noexcept {
  try {
    work();
    return SORTIE_OK;
  } catch (...) {
    return note_failure();
  }
}

/// Runs a call that returns null or 0 if it fails.
template <class Work>
auto result_of(Work work) noexcept {
  decltype(work()) result{};
  status_of([&] { result = work(); });
  return result;
}

/// `pointer`, unless it is null.
template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse(SORTIE_BAD_ARGUMENT, std::string(name) + " is null");
  return pointer;
}

}  // namespace sortie::api
