#include "os/interruption.hpp"

#include <atomic>
#include <chrono>
#include <climits>
#include <mutex>
#include <set>
#include <thread>

#include "os/platform.hpp"

namespace sortie::os {
namespace {

/// A signal handler can reach nothing but a global.
struct Interruptions {
  std::atomic<int> holders = 0;  ///< Negative once the process has begun to end.
  std::atomic<int> waiting_signal = 0;
  std::mutex mutex;
  std::set<std::string> drafts;  ///< Changed only by a holder, so it is still when there is none.
};

Interruptions& interruptions() {
  static Interruptions state;
  return state;
}

void end_if_signalled_and_free() {
  Interruptions& state = interruptions();
  const int number = state.waiting_signal;
  int none = 0;
  if (number == 0 || !state.holders.compare_exchange_strong(none, INT_MIN)) return;
  for (const std::string& draft : state.drafts) std::remove(draft.c_str());
  end_interrupted(number);
}

}  // namespace

void prepare_for_interruption() { interruptions(); }

void on_interruption(int number) {
  interruptions().waiting_signal = number;
  end_if_signalled_and_free();
}

Uninterrupted::Uninterrupted() {
  if (interruptions().holders++ >= 0) return;
  // Another thread is ending the process.
  for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

Uninterrupted::~Uninterrupted() {
  --interruptions().holders;
  end_if_signalled_and_free();
}

bool Uninterrupted::is_awaited() { return interruptions().waiting_signal != 0; }

DraftName::DraftName(std::string path) : path_(std::move(path)) {
  const Uninterrupted meanwhile;
  const std::lock_guard lock(interruptions().mutex);
  interruptions().drafts.insert(path_);
}

DraftName::~DraftName() {
  const Uninterrupted meanwhile;
  std::remove(path_.c_str());
  const std::lock_guard lock(interruptions().mutex);
  interruptions().drafts.erase(path_);
}

}  // namespace sortie::os
