#pragma once

#include <algorithm>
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

/// Calls work(begin, end) on pieces of 0 to `count`, which do not depend on the thread count.
/// Without `workers` it uses the caller's thread alone.
template <class Work>
void in_pieces(Workers* workers, std::size_t count, std::size_t piece, const Work& work) {
  const std::size_t pieces = (count + piece - 1) / piece;
  const auto run = [&](std::size_t at) { work(at * piece, std::min(count, (at + 1) * piece)); };
  // A std::function holds a reference without allocating.
  if (workers != nullptr && pieces > 1) return workers->for_each(pieces, std::cref(run));
  for (std::size_t at = 0; at < pieces; ++at) run(at);
}

/// This thread's own `T`. It stands in for a `thread_local` with a destructor, which MinGW's g++
/// runs on storage that it has already freed (its bug 83562). There the value outlives its thread.
template <class T>
T& per_thread() {
#ifdef __MINGW32__
  thread_local T& value = *new T();
#else
  thread_local T value;
#endif
  return value;
}

}  // namespace sortie
