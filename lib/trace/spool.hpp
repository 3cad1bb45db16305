#pragma once

#include <cstdio>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "formats/files/stream.hpp"
#include "runtime/trace/frame.hpp"
#include "runtime/trace/recording.hpp"
#include "trace/events.hpp"

namespace sortie {

/// A temporary file with no name, which holds a block of bytes for each of some rising ticks.
class TickFile {
 public:
  /// `name` is for messages.
  explicit TickFile(std::string name) : name_(std::move(name)) {}

  void append(std::int64_t tick, std::span<const std::byte> bytes);
  /// Reads the block at `offset`, which starts at 0, into the memory that `room_for(bytes)` gives,
  /// and moves `offset` on. Gives the block's tick, or nothing at the end. Safe from any thread.
  std::optional<std::int64_t> read(std::uint64_t& offset,
                                   const std::function<void*(std::size_t)>& room_for) const;

 private:
  void require(bool has_worked) const;

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  std::uint64_t size_ = 0;
  mutable std::mutex mutex_;
  mutable std::uint64_t position_ = UINT64_MAX;  ///< Of `file_`, once it is being read.
};

/// The events of a recording.
class EventSpool final : public EventSink {
 public:
  /// How far one reader has come.
  struct Cursor {
    std::uint64_t offset = 0;
    std::int64_t tick = -1;  ///< Of `bytes`.
    std::string bytes;
  };

  explicit EventSpool(std::string name) : file_(std::move(name)) {}

  void take(std::int64_t tick, const Event& event) override;
  void end_tick(std::int64_t tick) override;
  /// The ticks asked for through one cursor must never fall.
  void list(Cursor& cursor, std::int64_t tick, EventSink& sink) const;

  std::set<std::string, std::less<>> ids;  ///< Of all events.
  std::set<std::string, std::less<>> value_names;

 private:
  TickFile file_;
  std::string pending_;
  std::string last_id_;
};

/// A recording in temporary files. Its source is read only once, and yet it can be played any
/// number of times in little memory. As a `FrameSink` it keeps a run that is being played.
class Spool final : public Recording, public FrameSink {
 public:
  /// `name` is for messages.
  explicit Spool(const std::string& name) : events(name), name_(name), file_(name) {}

  /// The number of an id, new or not. Throws `Error` past the limit on ids.
  std::uint32_t number_of(std::string_view id);
  /// Ticks must rise.
  void append(const Snapshot& snapshot);
  void take(const Frame& frame) override;
  bool read(std::uint64_t& offset, Snapshot& snapshot) const override;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::deque<std::string>& ids() const { return ids_; }

  EventSpool events;

 private:
  std::string name_;
  TickFile file_;
  std::deque<std::string> ids_;
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
};

/// Reads a whole trace. With no `id` column it follows one thing, which is called `lone_id`.
/// Columns that are not motion become named values.
std::shared_ptr<const Spool> spool_trace(std::unique_ptr<Reader> input, const std::string& name,
                                         std::string_view lone_id);

}  // namespace sortie
