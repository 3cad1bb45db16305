#pragma once

#include <cstdio>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "formats/files/stream.hpp"
#include "runtime/trace/recording.hpp"

namespace sortie {

/// A recording in a temporary file with no name. Its source is read only once, and yet it can be
/// played any number of times in little memory.
class Spool final : public Recording {
 public:
  /// `name` is for messages.
  explicit Spool(std::string name);

  /// The number of an id, new or not. Throws `Error` past the limit on ids.
  std::uint32_t number_of(std::string_view id);
  /// Ticks must rise.
  void append(const Snapshot& snapshot);
  bool read(std::uint64_t& offset, Snapshot& snapshot) const override;

  [[nodiscard]] const std::deque<std::string>& ids() const { return ids_; }

 private:
  void require(bool has_worked) const;

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::uint64_t size_ = 0;
  std::deque<std::string> ids_;
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
  mutable std::mutex mutex_;
  mutable std::uint64_t position_ = UINT64_MAX;  ///< Of `file_`, once it is being read.
};

/// Reads a whole trace. With no `id` column it follows one thing, which is called `lone_id`.
std::shared_ptr<const Spool> spool_trace(std::unique_ptr<Reader> input, const std::string& name,
                                         std::string_view lone_id);

}  // namespace sortie
