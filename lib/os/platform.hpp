#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>

/// The system calls that the standard library lacks. Each system has a `platform_SYSTEM.cpp`. Paths
/// are UTF-8.
namespace sortie::os {

/// Where the system's customs differ, and not only its calls: a backslash parts folders, the shell
/// expands no globs, and commands are pasted into PowerShell.
#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

/// `asked`, or for 0 the cores that this process may run on, which in a container is fewer than the
/// machine has.
int thread_count(int asked);

bool is_terminal(std::FILE* stream);

/// For a program's `main`. A write to a closed pipe then ends the process quietly, one past a size
/// quota fails, no file can take the place of a closed standard stream, and `Uninterrupted` works.
void prepare_process();

/// While one lives on any thread, Ctrl-C and a request to terminate wait. They end the process
/// when the last one goes.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
  /// Whether one is waiting, so that long work can give up.
  [[nodiscard]] static bool is_awaited();
};

/// The name of a temporary file. Whatever has it is removed with this object, or by Ctrl-C. Make
/// that file under an `Uninterrupted`.
class DraftName {
 public:
  explicit DraftName(std::string path);
  DraftName(const DraftName&) = delete;
  DraftName& operator=(const DraftName&) = delete;
  ~DraftName();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// Says that memory which is reserved, and not yet touched, is about to be filled. Taking its pages
/// at once, and as huge pages, makes `tiles build --check` of a million cells 5 to 8% quicker.
void will_fill(void* memory, std::size_t bytes);

bool is_writable(const std::string& path);

/// A symbolic link or, on Windows, a junction too.
bool is_link(const std::string& path);

/// The one absolute spelling of a path, with every link followed, even to a file not yet there.
std::string real_path(const std::string& path);

/// Whether another program has a file open in a way that keeps others from replacing it.
bool is_held_open(const std::string& path);

/// A new file to write, which fails if the name is in use.
std::FILE* open_new(const std::string& path);

/// A new file in `folder` that has no name, so that it goes with the process however that ends.
/// Null where the file system has no such thing.
std::FILE* open_unnamed(const std::string& folder);

/// A file to write and read back, in the system's temporary folder. It goes when it is closed.
std::FILE* open_scratch();
/// Makes a folder of the user's own in the system's temporary folder. Empty if it cannot.
std::string make_scratch_folder();

/// Empty if the variable is not set.
std::string environment_value(const char* name);

/// Moves to an offset, which may be past 2 GB.
bool seek(std::FILE* file, std::uint64_t offset);

/// Whether the process can keep this file open, and still open all the others that it may need.
bool can_stay_open(std::FILE* file);

/// Gives an unnamed file a name that is not in use. False, with `errno` set, if it cannot.
bool name_file(std::FILE* file, const std::string& path);

/// Gives a file's bytes to read, once no other process has it locked, and locks it until the result
/// is closed. The file can be replaced meanwhile.
std::FILE* open_locked(const std::string& path);

/// Gives each of two files the other's name. `target` is never missing or incomplete meanwhile.
/// False, with `errno` set and nothing changed, if it cannot.
bool swap_files(const std::string& draft, const std::string& target);

/// Waits until the file's bytes are on the disk. False, with `errno` set, if they are not.
bool sync_file(std::FILE* file);

/// Gives a file the mode and, where allowed, the owner of the file at `path`.
void copy_mode(const std::string& path, std::FILE* file);

}  // namespace sortie::os
