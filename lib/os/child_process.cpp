#include "os/child_process.hpp"

#include <cerrno>
#include <chrono>
#include <sstream>

#include "os/child.hpp"
#include "os/native_path.hpp"
#include "os/platform.hpp"

namespace sortie::os {

std::string find_program(const std::string& name) {
  const bool lacks_exe = kIsWindows && !name.ends_with(".exe") && !name.ends_with(".EXE");
  const std::string file = lacks_exe ? name + ".exe" : name;
  const auto can_run = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(native_path(path), ignored) && may_execute(path);
  };
  const bool is_path = name.find_first_of(kIsWindows ? "/\\" : "/") != std::string::npos;
  if (is_path) return can_run(file) ? file : "";
  std::istringstream folders(environment_value("PATH"));
  for (std::string folder; std::getline(folders, folder, kIsWindows ? ';' : ':');) {
    std::string path = std::string(folder).append("/").append(file);
    if (!folder.empty() && can_run(path)) return path;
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
