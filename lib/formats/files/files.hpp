#pragma once

#include <functional>
#include <memory>
#include <memory_resource>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>
#include <vector>

#include "formats/files/file_system.hpp"

namespace sortie {

/// Whether an output may replace a file that the job has read, provided that it has not changed.
enum class InPlace : bool { no, yes };

/// Tells one reading of a file from another: the type of the result, and any options.
using ParseKey = std::pair<std::type_index, std::string>;

/// Every read and write of one job. It owns the text, and the nodes parsed from it, for as long as
/// it lives. Paths are UTF-8, and `-` is standard input or output. Failures throw `Error`; one that
/// comes with `named_at`, the place where another file gave the path, is reported there.
///
/// A `Files` serves one thread. Work on another takes a `fork`.
class Files {
 public:
  /// Input comes from `system`, which must outlive every read. Output always goes to the disk.
  explicit Files(Writer& standard_output, const FileSystem& system = disk());
  Files(Files&& other) noexcept;
  Files& operator=(Files&& other) noexcept;
  ~Files();

  /// Shares this job's files and their parses, and has memory of its own.
  [[nodiscard]] Files fork(Writer& standard_output) const;
  /// A fork that, with its own forks, refuses standard input and every output except `-`.
  [[nodiscard]] Files fork_read_only(Writer& standard_output) const;

  /// Checked to be UTF-8. Reading a path again, here or in a fork, gives the same bytes.
  const Source& read_text(const std::string& path, Span named_at = {});
  const Source& read_bytes(const std::string& path, Span named_at = {});
  std::unique_ptr<Reader> stream(const std::string& path, Span named_at = {});

  /// The result of `parse(Files&)`, which is called once a job for each file, type `T` and
  /// `variant`, however many forks ask. If it throws, so does every call. It must depend on those
  /// alone: the `Files` that it is given is for memory that lasts as long as the result.
  template <class T, class Parse>
  const T& parsed(const Source& source, Parse parse, const std::string& variant = {}) {
    return *static_cast<const T*>(parsed(source, ParseKey{typeid(T), variant}, [&](Files& files) {
      return std::make_shared<const T>(parse(files));
    }));
  }

  /// As `parsed`, for a file that is too large to keep: `parse(std::unique_ptr<Reader>)` streams
  /// it.
  template <class T, class Parse>
  const T& streamed(const std::string& path, Span named_at, Parse parse,
                    const std::string& variant = {}) {
    return *static_cast<const T*>(streamed(path, ParseKey{typeid(T), variant}, [&] {
      return std::make_shared<const T>(parse(stream(path, named_at)));
    }));
  }

  /// The span that `place_of` was given, if its file was read or held through this `Files`.
  [[nodiscard]] Span span_at(Place place) const;

  /// No output may replace this file, as if it had been read.
  void protect(const std::string& path);

  /// Keeps text that came from no file, such as a flag's value.
  const Source& hold(std::string name, std::string text);

  /// Makes missing folders, follows a symlink and keeps the mode.
  std::unique_ptr<Output> create(const std::string& path, InPlace in_place = InPlace::no);
  void write(const std::string& path, std::string_view bytes, InPlace in_place = InPlace::no);

  /// The job's inputs, sorted, as they were named, without `-`.
  [[nodiscard]] std::vector<std::string> inputs() const;
  [[nodiscard]] std::vector<std::string> outputs() const;
  /// The inputs that were read through this very `Files`, and not through its relatives.
  [[nodiscard]] const std::vector<std::string>& opened() const;

  [[nodiscard]] const FileSystem& system() const;
  Writer& standard_output();
  std::pmr::memory_resource& memory();

 private:
  const void* parsed(const Source& source, const ParseKey& key,
                     const std::function<std::shared_ptr<const void>(Files&)>& parse);
  const void* streamed(const std::string& path, const ParseKey& key,
                       const std::function<std::shared_ptr<const void>()>& parse);

  struct State;
  explicit Files(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// Throws unless `source` is UTF-8 text. `read_text` has done this already.
void require_utf8(const Source& source);

}  // namespace sortie
