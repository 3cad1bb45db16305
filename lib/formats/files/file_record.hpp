#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <typeindex>
#include <vector>

#include "formats/files/file_streams.hpp"
#include "formats/files/files.hpp"

// What a `Files` shares with its forks. Only files.cpp uses it.

namespace sortie {

/// The bytes of a file, and whatever has been parsed from them.
struct LoadedFile {
  struct Parse {
    std::optional<Files> memory;
    std::shared_ptr<const void> value;
    std::exception_ptr error;
  };

  LoadedFile(std::string name, std::string bytes) : source(std::move(name), std::move(bytes)) {}

  Source source;
  std::atomic<bool> is_utf8 = false;  ///< Checked already.
  std::recursive_mutex mutex;         ///< Guards `parses`. One parser may call another.
  std::map<ParseKey, Parse> parses;
};

/// The files that one job has read and written. Any thread may use it.
class FileRecord {
 public:
  /// The job's copy of a file, from `read` if it has none. A file stays loaded until the job ends
  /// if another file names it, if it is read a second time, or while little is loaded. The rest go
  /// with their last reader, so that a folder of large levels is never in memory at once.
  std::shared_ptr<LoadedFile> load(const std::string& path, bool is_referred_to,
                                   const std::function<std::string()>& read);

  /// The job's result of streaming a file, from `parse` if it has none. A failure is not kept.
  std::shared_ptr<const void> streamed(const std::string& path, const ParseKey& key,
                                       const std::function<std::shared_ptr<const void>()>& parse);

  /// The existing path that differs from this one only in case, or empty. Windows would have found
  /// it. Each folder is listed once.
  std::string in_another_case(const std::string& path);

  /// Called when a file has been opened. Throws if it is not the version that was opened before.
  void add_input(const std::string& path);
  /// Makes `is_input` true of a file that the job has not read.
  void protect(const std::string& path);
  bool is_input(const std::string& path);

  /// False if the job has written this file before.
  bool add_output(const std::string& path);
  /// Drops the job's copy of a file that it is about to replace. Gives the version that it opened.
  std::optional<os::FileStamp> forget(const std::string& path);

  std::vector<std::string> inputs();
  std::vector<std::string> outputs();

 private:
  struct Entry {
    std::mutex loading;
    std::weak_ptr<LoadedFile> file;
    std::shared_ptr<LoadedFile> kept;
    bool was_loaded = false;
    std::map<ParseKey, std::shared_ptr<const void>> streamed;
  };

  Entry& entry_for(const std::string& path);

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::atomic<std::uint64_t> loaded_bytes_ = 0;
  std::map<std::string, std::optional<os::FileStamp>> inputs_;
  std::set<std::string> outputs_, resolved_inputs_, resolved_outputs_;
  std::multimap<std::string, std::string> inputs_by_name_;  ///< Not resolved yet, and no links.
  std::vector<std::string> unresolved_inputs_;
  std::map<std::string, std::map<std::string, std::string>> listings_;  ///< Names by lower case.
};

}  // namespace sortie
