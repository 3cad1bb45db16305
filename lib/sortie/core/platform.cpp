#include "sortie/core/platform.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

namespace sortie::platform {

int usable_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void set_signal_defaults() {
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool is_writable(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

std::FILE* open_unnamed([[maybe_unused]] const std::string& folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", F_OK) != 0) return nullptr;  // `name_file` needs it.
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor >= 0) return fdopen(descriptor, "wb");
#endif
  return nullptr;
}

bool name_file(std::FILE* file, const std::string& path) {
  const std::string self = "/proc/self/fd/" + std::to_string(fileno(file));
  return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }

void copy_mode(const std::string& path, std::FILE* file) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return;
  [[maybe_unused]] const int only_root_may = fchown(fileno(file), status.st_uid, status.st_gid);
  fchmod(fileno(file), status.st_mode & 07777);
}

}  // namespace sortie::platform
