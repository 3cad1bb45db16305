#include "os/child_process.hpp"

#include <cerrno>
#include <chrono>
#include <sstream>

#include "os/child.hpp"
#include "os/native_path.hpp"
#include "os/platform.hpp"

namespace sortie::os {

std::string find_program(const std::string& name) {
  const auto first_that_runs = [](const std::string& stem) {
    for (std::string& path : program_files(stem)) {
      std::error_code ignored;
      if (std::filesystem::is_regular_file(native_path(path), ignored) && may_execute(path))
        return std::move(path);
    }
    return std::string();
  };
  if (name.find_first_of(kIsWindows ? "/\\" : "/") != std::string::npos)
    return first_that_runs(name);
  std::istringstream folders(environment_value("PATH"));
  for (std::string folder; std::getline(folders, folder, kIsWindows ? ';' : ':');) {
    if (folder.empty()) continue;
    if (std::string path = first_that_runs(folder.append("/").append(name)); !path.empty())
      return path;
  }
  return {};
}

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

}  // namespace sortie::os
