#pragma once

#include <atomic>
#include <chrono>
#include <cstdio>
#include <mutex>

#include "formats/files/stream.hpp"
#include "runtime/support/progress.hpp"

namespace sortie::cli {

/// Whether a stream is a terminal whose user wants colour.
bool takes_color(std::FILE* stream);

/// Standard error: notes, and on a terminal a bar for work that has taken over a second.
class Messages final : public Writer, public Progress {
 public:
  explicit Messages(bool quiet);
  ~Messages() override { clear_bar(); }

  void write(std::string_view bytes) override;
  void update(std::string_view work, std::int64_t done, std::int64_t total) override;

  /// Called before anything else is written to the terminal.
  void clear_bar();

 private:
  using Clock = std::chrono::steady_clock;

  bool quiet_;
  bool draws_bar_;
  std::atomic<Clock::time_point> next_drawing_{Clock::now() + std::chrono::seconds(1)};
  std::mutex mutex_;
  bool bar_showing_ = false;
};

}  // namespace sortie::cli
