#include "terminal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "os/platform.hpp"

namespace sortie::cli {
namespace {

void show(std::string_view bytes) {
  std::fwrite(bytes.data(), 1, bytes.size(), stderr);
  std::fflush(stderr);
}

bool takes_escapes(std::FILE* stream) {
  return os::is_terminal(stream) && os::environment_value("TERM") != "dumb";
}

}  // namespace

bool takes_color(std::FILE* stream) {
  return takes_escapes(stream) && os::environment_value("NO_COLOR").empty();
}

Messages::Messages(bool quiet) : quiet_(quiet), draws_bar_(!quiet && takes_escapes(stderr)) {}

void Messages::write(std::string_view bytes) {
  clear_bar();
  if (!quiet_) show(bytes);
}

void Messages::update(std::string_view work, std::int64_t done, std::int64_t total) {
  if (!draws_bar_ || total <= 0 || Clock::now() < next_drawing_.load()) return;
  const std::lock_guard lock(mutex_);
  next_drawing_ = Clock::now() + std::chrono::milliseconds(100);
  constexpr int kWidth = 30;
  const double share = std::clamp(static_cast<double>(done) / static_cast<double>(total), 0.0, 1.0);
  const std::string bar(static_cast<std::size_t>(share * kWidth), '#');
  show(fmt::format("\r[{:{}}] {:3.0f}% {}\x1b[K", bar, kWidth, share * 100, work));
  bar_showing_ = true;
}

void Messages::clear_bar() {
  const std::lock_guard lock(mutex_);
  if (bar_showing_) show("\r\x1b[K");
  bar_showing_ = false;
}

}  // namespace sortie::cli
