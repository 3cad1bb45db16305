#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace sortie {

/// Threads that start at first need and stay ready, so a call on every tick is cheap.
class Workers {
 public:
  /// The caller's thread is one of them.
  explicit Workers(int threads);
  ~Workers();

  [[nodiscard]] int threads() const;

  /// Runs task(0) to task(count - 1), in any order, and waits. If some throw, the exception of the
  /// lowest is rethrown, so errors do not depend on the thread count. A task may not call this.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace sortie
