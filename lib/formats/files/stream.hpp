#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace sortie {

/// Somewhere to put bytes. A failure throws `Error`.
class Writer {
 public:
  virtual ~Writer() = default;
  virtual void write(std::string_view bytes) = 0;
};

class StringWriter final : public Writer {
 public:
  void write(std::string_view bytes) override { text += bytes; }
  std::string text;
};

/// A file being written. It appears at `commit`; dropped before that, it leaves nothing behind.
class Output : public Writer {
 public:
  /// Pushes every byte to the disk, so that a full one shows now. To change several files
  /// together, flush them all and then commit them all.
  virtual void flush() = 0;
  virtual void commit() = 0;
  /// After a commit, puts back what was there before. False if it cannot.
  virtual bool undo() { return true; }
};

/// Bytes read a piece at a time, for input with no size limit.
class Reader {
 public:
  virtual ~Reader() = default;
  /// Fills `buffer` unless the input ends first, and returns the count.
  virtual std::size_t read(std::span<char> buffer) = 0;
};

/// Reads bytes that are in memory already, and outlive it.
class BytesReader final : public Reader {
 public:
  explicit BytesReader(std::string_view bytes) : rest_(bytes) {}
  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = rest_.copy(buffer.data(), buffer.size());
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
};

}  // namespace sortie
