#include "formats/files/child_process.hpp"

#include <cerrno>
#include <chrono>

#include "formats/files/child.hpp"
#include "formats/files/platform.hpp"

namespace sortie::platform {

ChildEnd run_child(const ChildCommand& command,
                   const std::function<bool(std::string_view)>& listen) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(command.timeout);
  const Uninterrupted meanwhile;
  const std::unique_ptr<Child> child = start_child(command);
  if (!child->has_started()) return {ChildEnd::How::never_started, errno};
  while (!Uninterrupted::is_awaited()) {
    const std::optional<ChildEnd> end = child->end();
    if (!listen(child->read_errors(end ? 0 : 20))) break;
    if (end) return *end;
    if (Clock::now() > deadline) return {ChildEnd::How::timed_out};
  }
  return {ChildEnd::How::stopped};
}

}  // namespace sortie::platform
