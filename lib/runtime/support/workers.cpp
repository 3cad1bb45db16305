#include "runtime/support/workers.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace sortie {

struct Workers::Pool {
  int size = 1;
  std::vector<std::thread> threads;
  std::mutex mutex;
  std::condition_variable changed;
  std::atomic<std::size_t> round = 0;  ///< Counts calls of `for_each`.
  std::atomic<std::size_t> busy = 0;   ///< Threads that have joined this round and not left it.
  bool open = false;                   ///< A thread may still join this round.
  bool stopping = false;

  const std::function<void(std::size_t)>* task = nullptr;
  std::size_t count = 0;
  std::atomic<std::size_t> next = 0;
  std::exception_ptr error;
  std::size_t error_index = 0;

  // A sleeping thread takes longer to wake than a phase of a tick lasts, so look for a while first.
  template <class Ready>
  std::unique_lock<std::mutex> wait_until(Ready ready) {
    for (int tries = 0; tries < 2000 && !ready(); ++tries) std::this_thread::yield();
    std::unique_lock lock(mutex);
    changed.wait(lock, ready);
    return lock;
  }

  void take_tasks() {
    for (std::size_t index = 0; (index = next++) < count;) {
      try {
        (*task)(index);
      } catch (...) {
        const std::lock_guard lock(mutex);
        if (!error || index < error_index) {
          error = std::current_exception();
          error_index = index;
        }
        next = count;  // Every lower task has been taken already.
      }
    }
  }

  void serve() {
    for (std::size_t seen = 0;;) {
      std::unique_lock lock = wait_until([&] { return round != seen; });
      if (stopping) return;
      seen = round;
      if (!open) continue;
      ++busy;
      lock.unlock();
      take_tasks();
      lock.lock();
      --busy;
      changed.notify_all();
    }
  }
};

Workers::Workers(int threads) : pool_(std::make_unique<Pool>()) {
  pool_->size = std::max(threads, 1);
}

Workers::~Workers() {
  {
    const std::lock_guard lock(pool_->mutex);
    pool_->stopping = true;
    ++pool_->round;
  }
  pool_->changed.notify_all();
  for (std::thread& thread : pool_->threads) thread.join();
}

int Workers::threads() const { return pool_->size; }

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  Pool& pool = *pool_;
  const std::size_t wanted = std::min<std::size_t>(pool.size, count);
  if (wanted <= 1) {
    for (std::size_t index = 0; index < count; ++index) task(index);
    return;
  }
  while (pool.threads.size() + 1 < wanted) pool.threads.emplace_back([&pool] { pool.serve(); });
  {
    const std::lock_guard lock(pool.mutex);
    pool.task = &task;
    pool.count = count;
    pool.next = 0;
    pool.error = nullptr;
    pool.open = true;
    ++pool.round;
  }
  pool.changed.notify_all();
  pool.take_tasks();
  {
    const std::lock_guard lock(pool.mutex);
    pool.open = false;
  }
  pool.wait_until([&] { return pool.busy == 0; });
  if (pool.error) std::rethrow_exception(pool.error);
}

}  // namespace sortie
