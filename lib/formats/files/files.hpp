#pragma once

#include <memory>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include "formats/files/stream.hpp"
#include "formats/source/source.hpp"

namespace sortie {

/// Whether an output may replace a file that the job has read.
enum class InPlace : bool { no, yes };

/// Every read and write of one job. It owns the text, and the nodes parsed from it, for as long as
/// it lives. Paths are UTF-8, and `-` is standard input or output. Failures throw `Error`; one that
/// comes with `named_at`, the place where another file gave the path, is reported there.
///
/// A `Files` serves one thread. Work on another takes a `fork`.
class Files {
 public:
  explicit Files(Writer& standard_output);
  Files(Files&& other) noexcept;
  Files& operator=(Files&& other) noexcept;
  ~Files();

  /// Shares this job's record of inputs and outputs, and has sources and memory of its own.
  [[nodiscard]] Files fork(Writer& standard_output) const;
  /// The same, but it and its own forks refuse standard input, and every output except `-`.
  [[nodiscard]] Files fork_read_only(Writer& standard_output) const;

  /// Checked to be UTF-8. Reading a path again gives the same source.
  const Source& read_text(const std::string& path, Span named_at = {});
  const Source& read_bytes(const std::string& path, Span named_at = {});
  std::unique_ptr<Reader> stream(const std::string& path, Span named_at = {});

  /// Keeps text that came from no file, such as a flag's value.
  const Source& hold(std::string name, std::string text);

  /// Makes missing folders, follows a symlink and keeps the mode.
  std::unique_ptr<Output> create(const std::string& path, InPlace in_place = InPlace::no);
  void write(const std::string& path, std::string_view bytes, InPlace in_place = InPlace::no);

  /// Sorted, as they were named, without `-`.
  [[nodiscard]] std::vector<std::string> inputs() const;
  [[nodiscard]] std::vector<std::string> outputs() const;
  /// The inputs that were read through this very `Files`, and not through its relatives.
  [[nodiscard]] const std::vector<std::string>& opened() const;

  Writer& standard_output();
  std::pmr::memory_resource& memory();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Throws unless `source` is UTF-8 text. `read_text` has done this already.
void require_utf8(const Source& source);

}  // namespace sortie
