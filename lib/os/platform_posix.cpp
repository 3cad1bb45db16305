#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <memory>
#include <thread>

#include "os/interruption.hpp"
#include "os/platform.hpp"

namespace sortie::os {
int thread_count(int asked) {
  if (asked > 0) return asked;
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void prepare_process() {
#ifdef M_TRIM_THRESHOLD
  // Otherwise glibc gives each file's memory back to the system, only to ask for it again.
  mallopt(M_TRIM_THRESHOLD, 8 << 20);  // NOLINT(concurrency-mt-unsafe)
  mallopt(M_MMAP_THRESHOLD, 4 << 20);  // NOLINT(concurrency-mt-unsafe)
#endif
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);
  prepare_for_interruption();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // `nohup` and a shell's background jobs ignore some on purpose.
    if (std::signal(number, on_interruption) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  // Opened the wrong way round, so that using the stream fails as it would have.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

void end_interrupted(int number) {
  std::signal(number, SIG_DFL);
  sigset_t no_signals;
  sigemptyset(&no_signals);
  pthread_sigmask(SIG_SETMASK, &no_signals, nullptr);
  std::raise(number);
  _exit(128 + number);  // The first process of a container outlives its own signals.
}

void will_fill([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  if (bytes < std::size_t{1} << 19) return;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page, page, memory, bytes) == nullptr) return;
  // Both are only advice, so a system that refuses them is merely slower.
  madvise(memory, bytes / page * page, MADV_HUGEPAGE);
  madvise(memory, bytes / page * page, MADV_POPULATE_WRITE);
#endif
}

bool is_writable(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

bool is_link(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_symlink(path, ignored);
}

std::string real_path(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  fs::path place = fs::absolute(path, error);
  for (int hops = 0; hops < 40 && fs::is_symlink(place, error); ++hops) {
    place = place.parent_path() / fs::read_symlink(place, error);
  }
  const fs::path canonical = fs::weakly_canonical(place, error);
  return (error ? place : canonical).string();
}

bool is_held_open(const std::string& /*path*/) { return false; }

std::FILE* open_new(const std::string& path) { return std::fopen(path.c_str(), "wbx"); }

std::FILE* open_unnamed([[maybe_unused]] const std::string& folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", F_OK) != 0) return nullptr;  // `name_file` needs it.
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor >= 0) return fdopen(descriptor, "wb");
#endif
  return nullptr;
}

std::FILE* open_scratch() {
  std::error_code error;
  std::string path = (std::filesystem::temp_directory_path(error) / "sortie-XXXXXX").string();
  const Uninterrupted meanwhile;
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) return nullptr;
  unlink(path.c_str());
  return fdopen(descriptor, "w+b");
}

std::string make_scratch_folder() {
  std::error_code error;
  std::string path = (std::filesystem::temp_directory_path(error) / "sortie-XXXXXX").string();
  return error || mkdtemp(path.data()) == nullptr ? "" : path;
}

std::string environment_value(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return value == nullptr ? "" : value;
}

bool seek(std::FILE* file, std::uint64_t offset) {
  return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
}

bool can_stay_open(std::FILE* file) {
  rlimit files{};
  // Descriptors are given out lowest first, so this one says how many are in use.
  return getrlimit(RLIMIT_NOFILE, &files) == 0 &&
         static_cast<rlim_t>(fileno(file)) < files.rlim_cur / 2;
}

bool name_file(std::FILE* file, const std::string& path) {
  const std::string self = "/proc/self/fd/" + std::to_string(fileno(file));
  return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

std::FILE* open_locked(const std::string& path) {
  while (std::FILE* file = std::fopen(path.c_str(), "r+b")) {
    [[maybe_unused]] const int some_file_systems_cannot = lockf(fileno(file), F_LOCK, 0);
    // Whoever held the lock may have put another file under this name.
    struct stat held {};
    struct stat named {};
    if (fstat(fileno(file), &held) != 0 || stat(path.c_str(), &named) != 0 ||
        held.st_ino == named.st_ino) {
      return file;
    }
    std::fclose(file);
  }
  return nullptr;
}

bool swap_files(const std::string& draft, const std::string& target) {
#ifdef RENAME_EXCHANGE
  if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) == 0)
    return true;
  if (errno != EINVAL && errno != ENOSYS) return false;
#endif
  // Network and FAT file systems cannot exchange names in one step.
  const DraftName old(draft + ".old");
  std::error_code error;
  if (link(target.c_str(), old.path().c_str()) != 0) {
    std::filesystem::copy_file(target, old.path(), error);
  }
  if (std::rename(draft.c_str(), target.c_str()) != 0) return false;
  std::rename(old.path().c_str(), draft.c_str());
  return true;
}

bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }

void copy_mode(const std::string& path, std::FILE* file) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return;
  [[maybe_unused]] const int only_root_may = fchown(fileno(file), status.st_uid, status.st_gid);
  fchmod(fileno(file), status.st_mode & 07777);
}

}  // namespace sortie::os
