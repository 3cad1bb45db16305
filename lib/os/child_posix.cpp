#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <optional>
#include <utility>

#include "os/child.hpp"

namespace sortie::os {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// The process numbers of this thread's children, or as many of them as fit. The rest are 0.
std::array<pid_t, 64> list_children() {
  std::array<char, 1024> text{};
  const int file = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
  const ssize_t size = read(file, text.data(), text.size());
  close(file);
  std::array<pid_t, 64> children{};
  const char* at = text.data();
  for (pid_t& child : children) {
    if (at >= text.data() + size) break;
    at = std::from_chars(at, text.data() + size, child).ptr + 1;
  }
  return children;
}

/// Kills a subreaper's descendants. Each one that dies leaves its own children to the subreaper.
void kill_descendants() {
  for (auto children = list_children(); children[0] != 0; children = list_children()) {
    for (const pid_t child : children) {
      if (child != 0) kill(child, SIGKILL);
    }
    for (const pid_t child : children) {
      if (child != 0) waitpid(child, nullptr, 0);
    }
  }
}

/// Waits until `program` ends or SIGTERM comes. The caller has blocked every signal.
ChildEnd wait_for_end(pid_t program) {
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGTERM);
  while (sigwaitinfo(&awaited, nullptr) != SIGTERM) {
    // WNOWAIT keeps the program's number in use until its group has been killed.
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(program), &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid == 0) continue;
    return {info.si_code == CLD_EXITED ? ChildEnd::How::exited : ChildEnd::How::crashed,
            info.si_status};
  }
  return {ChildEnd::How::stopped};
}

/// Moves a process that has just been forked into a network of its own, which leads nowhere.
class NetworkExit {
 public:
  [[nodiscard]] bool take() const {
    if (unshare(CLONE_NEWNET) == 0) return true;
    // Anyone but root needs a user namespace for that, in which they stay themselves.
    return unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0 && put("/proc/self/setgroups", "deny") &&
           put("/proc/self/uid_map", user_) && put("/proc/self/gid_map", group_);
  }

 private:
  static bool put(const char* path, std::string_view text) {
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    const bool is_written = write(file, text.data(), text.size()) == std::ssize(text);
    close(file);
    return is_written;
  }

  std::string user_ = fmt::format("{0} {0} 1", geteuid());
  std::string group_ = fmt::format("{0} {0} 1", getegid());
};

/// What `fork` needs ready, since a copy of a process with threads must not allocate.
struct Launch {
  std::vector<char*> arguments;
  std::vector<char*> environment;
  bool hears_output = false;
  int errors = -1;  ///< The pipe that the program prints to.
  int report = -1;  ///< The pipe that takes its `ChildEnd`.
  std::optional<NetworkExit> network_exit;
};

[[noreturn]] void run_program(const Launch& launch) {
  setpgid(0, 0);
  if (launch.network_exit && !launch.network_exit->take()) _exit(126);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t no_signals;
  sigemptyset(&no_signals);
  pthread_sigmask(SIG_SETMASK, &no_signals, nullptr);
  const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  dup2(nothing, STDIN_FILENO);
  dup2(launch.hears_output ? launch.errors : nothing, STDOUT_FILENO);
  dup2(launch.errors, STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  execve(launch.arguments[0], launch.arguments.data(), launch.environment.data());
  _exit(127);
}

/// The reaper is the parent of one program. A descendant can leave the program's process group, as
/// Godot's `OS.create_process` does, but not its subreaper. Each program has a reaper of its own,
/// so the end of one game does not touch another's processes.
[[noreturn]] void run_reaper(const Launch& launch) {
  setpgid(0, 0);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);  // In case sortie is killed outright.
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t program = fork();
  if (program == 0) run_program(launch);
  ChildEnd end{ChildEnd::How::never_started, errno};
  dup2(launch.report, STDIN_FILENO);
  closefrom(STDIN_FILENO + 1);
  if (program > 0) {
    end = wait_for_end(program);
    kill(-program, SIGKILL);
    kill_descendants();
  }
  _exit(write(STDIN_FILENO, &end, sizeof end) == sizeof end ? 0 : 1);
}

/// A program in a process group of its own, under a reaper.
class PosixChild final : public Child {
 public:
  explicit PosixChild(const ChildCommand& command) {
    std::vector<std::string> words{command.program};
    words.insert(words.end(), command.arguments.begin(), command.arguments.end());
    std::vector<std::string> environment;
    for (const auto& [name, value] : command.environment)
      environment.push_back(fmt::format("{}={}", name, value));
    std::array<int, 2> errors{-1, -1};
    std::array<int, 2> report{-1, -1};
    if (pipe2(errors.data(), O_CLOEXEC) == 0 && pipe2(report.data(), O_CLOEXEC) == 0) {
      const Launch launch{pointers_to(words),
                          pointers_to(environment),
                          command.hears_output,
                          errors[1],
                          report[1],
                          command.has_network ? std::nullopt : std::optional(NetworkExit())};
      // The reaper starts with every signal blocked, so that none runs one of sortie's handlers.
      sigset_t all;
      sigset_t before;
      sigfillset(&all);
      pthread_sigmask(SIG_SETMASK, &all, &before);
      reaper_ = fork();
      if (reaper_ == 0) run_reaper(launch);
      pthread_sigmask(SIG_SETMASK, &before, nullptr);
    }
    for (const int write_end : {errors[1], report[1]}) {
      if (write_end >= 0) close(write_end);
    }
    errors_ = errors[0];
    report_ = report[0];
  }

  ~PosixChild() override {
    if (has_started()) {
      kill(reaper_, SIGTERM);
      waitpid(reaper_, nullptr, 0);
    }
    for (const int read_end : {errors_, report_}) {
      if (read_end >= 0) close(read_end);
    }
  }

  [[nodiscard]] bool has_started() const override { return reaper_ > 0; }

  [[nodiscard]] std::optional<ChildEnd> end() const override {
    pollfd waiting{.fd = report_, .events = POLLIN, .revents = 0};
    if (poll(&waiting, 1, 0) <= 0) return {};
    ChildEnd end;
    if (read(report_, &end, sizeof end) == sizeof end) return end;
    return ChildEnd{ChildEnd::How::crashed, SIGKILL};  // Something killed the reaper.
  }

  std::string_view read_errors(int patience) override {
    pollfd waiting{.fd = errors_, .events = POLLIN, .revents = 0};
    if (poll(&waiting, 1, errors_ < 0 ? 1 : patience) <= 0) return {};
    const ssize_t count = read(errors_, buffer_.data(), buffer_.size());
    if (count == 0) close(std::exchange(errors_, -1));
    return {buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
  }

 private:
  pid_t reaper_ = -1;
  int errors_ = -1;
  int report_ = -1;
  std::array<char, 1 << 16> buffer_{};  ///< As much as a pipe holds.
};

}  // namespace

std::unique_ptr<Child> start_child(const ChildCommand& command) {
  return std::make_unique<PosixChild>(command);
}

bool can_withhold_network() {
  const NetworkExit exit;
  const pid_t trial = fork();
  if (trial == 0) _exit(exit.take() ? 0 : 1);
  int status = 1;
  return trial > 0 && waitpid(trial, &status, 0) == trial && status == 0;
}

std::vector<std::string> program_files(const std::string& path) { return {path}; }

bool may_execute(const std::string& path) { return access(path.c_str(), X_OK) == 0; }

}  // namespace sortie::os
