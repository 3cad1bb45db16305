#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

namespace sortie::dodge {

/// Counts work, never time, so that a task gives up at the same point on every machine.
class Budget {
 public:
  /// Hears of the work done since it was last called. False calls the task off.
  using Listener = std::function<bool(std::int64_t)>;

  Budget(std::int64_t limit, Listener listener) : Budget(limit, limit, std::move(listener)) {}
  /// A budget that `reward` can raise as far as `ceiling`.
  Budget(std::int64_t limit, std::int64_t ceiling, Listener listener)
      : limit_(limit), ceiling_(ceiling), listener_(std::move(listener)) {}

  /// For a task that is getting somewhere.
  void reward(std::int64_t work) { limit_ = std::min(limit_ + work, ceiling_); }

  void spend(std::int64_t work) {
    constexpr std::int64_t kReportEvery = 1 << 18;
    spent_ += work;
    if (spent_ - reported_ < kReportEvery) return;
    if (!listener_(spent_ - std::exchange(reported_, spent_))) limit_ = ceiling_ = 0;
  }

  [[nodiscard]] std::int64_t spent() const { return spent_; }
  [[nodiscard]] bool is_spent() const { return spent_ >= limit_; }

 private:
  std::int64_t limit_;
  std::int64_t ceiling_;
  Listener listener_;
  std::int64_t spent_ = 0;
  std::int64_t reported_ = 0;
};

}  // namespace sortie::dodge
