#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <optional>
#include <thread>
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

std::vector<std::string> environment_with(const std::map<std::string, std::string>& added) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!added.contains(std::string(*entry, std::strcspn(*entry, "="))))
      entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : added) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

/// A killed process keeps its files and its working folder while its memory is taken back.
bool is_gone(const std::filesystem::path& process_folder) {
  std::error_code error;
  return !std::filesystem::exists(process_folder / "cwd", error);
}

/// A descendant can leave its process group, as Godot's `OS.create_process` does, so it is known by
/// a mark that it inherits: its limit on file locks, which Linux keeps but does not enforce. The
/// environment would not do, as it can be cleared, and reads as empty while a program is loading.
constexpr auto mark_limit = RLIMIT_LOCKS;

/// A huge number that is one child's alone: when it was started, and its process number.
rlim_t mark_of(std::chrono::steady_clock::time_point start, pid_t process) {
  constexpr int process_bits = 22;
  constexpr rlim_t huge = rlim_t{1} << 62;
  const auto time = static_cast<rlim_t>(start.time_since_epoch().count());
  return huge + ((time << process_bits | static_cast<rlim_t>(process)) % huge);
}

void mark_this_process(rlim_t mark) {
  rlimit limit{};
  getrlimit(mark_limit, &limit);
  limit.rlim_cur = mark;
  setrlimit(mark_limit, &limit);
}

bool has_mark(pid_t process, rlim_t mark) {
  rlimit limit{};
  return prlimit(process, mark_limit, nullptr, &limit) == 0 && limit.rlim_cur == mark;
}

/// It looks again until it finds none, since one may start another meanwhile.
void kill_processes_marked(rlim_t mark) {
  for (bool has_found = true; std::exchange(has_found, false);) {
    std::error_code error;
    for (const auto& folder : std::filesystem::directory_iterator("/proc", error)) {
      const auto process =
          static_cast<pid_t>(std::strtol(folder.path().filename().c_str(), nullptr, 10));
      if (process == 0 || !has_mark(process, mark)) continue;
      const bool was_there = !is_gone(folder.path());
      if (kill(process, SIGKILL) != 0) continue;
      has_found |= was_there;
      while (!is_gone(folder.path())) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
}

/// A process in a group of its own, which goes with this object.
class PosixChild final : public Child {
 public:
  explicit PosixChild(const ChildCommand& command) {
    std::vector<std::string> words{command.program};
    words.insert(words.end(), command.arguments.begin(), command.arguments.end());
    std::vector<std::string> environment = environment_with(command.environment);
    const std::vector<char*> argv = pointers_to(words);
    const std::vector<char*> envp = pointers_to(environment);

    std::array<int, 2> errors{};
    if (pipe2(errors.data(), O_CLOEXEC) != 0) return;
    process_ = fork();
    if (process_ == 0) {
      setpgid(0, 0);
      mark_this_process(mark_of(start_, getpid()));
      prctl(PR_SET_PDEATHSIG, SIGKILL);  // In case sortie is killed outright.
      const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
      dup2(nothing, STDIN_FILENO);
      dup2(command.hears_output ? errors[1] : nothing, STDOUT_FILENO);
      dup2(errors[1], STDERR_FILENO);
      execve(argv[0], argv.data(), envp.data());
      _exit(127);
    }
    close(errors[1]);
    errors_ = errors[0];
  }

  ~PosixChild() override {
    if (has_started()) {
      kill_processes_marked(mark_of(start_, process_));
      kill(-process_, SIGKILL);
      kill(process_, SIGKILL);
      waitpid(process_, nullptr, 0);
    }
    if (errors_ >= 0) close(errors_);
  }

  [[nodiscard]] bool has_started() const override { return process_ > 0; }

  /// It is not reaped here, so that its number stays its own until its group is killed.
  [[nodiscard]] std::optional<ChildEnd> end() const override {
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(process_), &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid == 0) return {};
    return ChildEnd{info.si_code == CLD_EXITED ? ChildEnd::How::exited : ChildEnd::How::crashed,
                    info.si_status};
  }

  std::string_view read_errors(int patience) override {
    pollfd waiting{.fd = errors_, .events = POLLIN, .revents = 0};
    if (poll(&waiting, 1, errors_ < 0 ? 1 : patience) <= 0) return {};
    const ssize_t count = read(errors_, buffer_.data(), buffer_.size());
    if (count == 0) close(std::exchange(errors_, -1));
    return {buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  pid_t process_ = -1;
  int errors_ = -1;
  std::array<char, 1 << 16> buffer_{};  ///< As much as a pipe holds.
};

}  // namespace

std::unique_ptr<Child> start_child(const ChildCommand& command) {
  return std::make_unique<PosixChild>(command);
}

bool may_execute(const std::string& path) { return access(path.c_str(), X_OK) == 0; }

}  // namespace sortie::os
