#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "commands/record/engine_log.hpp"
#include "trace/events.hpp"

namespace sortie::record {

/// Turns the watcher script's notes, and the engine's errors, into events.
class NoteReader {
 public:
  /// `run` has the errors, and must outlive the reader.
  NoteReader(const EngineRun& run, EventSink& sink) : run_(run), sink_(sink) {}

  /// Reads the notes of one tick. False if they are damaged.
  bool read(std::int64_t tick, std::string_view bytes);
  /// Adds the tick's errors, and ends it.
  void end_tick(std::int64_t tick);

 private:
  class Variants;

  struct Thing {
    std::string id;
    /// By name, the bytes of each value that is not null. Those of a resource are `stats.health`.
    std::vector<std::pair<std::string, std::string>> values;
  };

  void read_values(Variants& variants, std::size_t count, const std::string& prefix, Thing& thing,
                   std::size_t& next);
  void read_event(Variants& variants);
  /// `text` without what differs between runs or machines: instance ids, line numbers and folders.
  [[nodiscard]] std::string stable(std::string_view text) const;

  const EngineRun& run_;
  EventSink& sink_;
  std::int64_t tick_ = 0;
  std::size_t next_error_ = 0;
  std::vector<std::vector<std::string>> shapes_;  ///< The names of the values in each kind of list.
  std::unordered_map<std::int64_t, Thing> things_;  ///< By number, until they are removed.
  std::int64_t things_seen_ = 0;
};

}  // namespace sortie::record
