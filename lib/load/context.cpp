#include "load/context.hpp"

#include <new>

namespace sortie {

Outcome attempt(Diagnostics& diagnostics, const std::function<Outcome()>& work) {
  try {
    return work();
  } catch (const Error& error) {
    Diagnostic diagnostic = error.diagnostic();
    diagnostic.severity = Severity::error;
    diagnostics.add(std::move(diagnostic));
  } catch (const InvalidInput&) {
    // Its reasons are in `diagnostics` already.
  } catch (const std::bad_alloc&) {
    diagnostics.report(code::kMemory, {}, "there is not enough memory for this job");
  } catch (const std::exception& error) {
    diagnostics.report(code::kIo, {}, error.what());
  }
  return Outcome::failed;
}

}  // namespace sortie
