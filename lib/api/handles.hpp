#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "api/boundary.hpp"

namespace sortie::api {

/// One count for every type, so that a handle of the wrong type is found out too.
inline std::atomic<std::uintptr_t> handles_issued = 0;

/// The objects that a game holds. A handle is a number dressed as a pointer. It is never followed
/// and never issued twice, so a stale or a wild one is only a failed look-up.
template <class Handle, class Object>
class Handles {
 public:
  static Handle* add(std::shared_ptr<Object> object) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    auto* const handle = reinterpret_cast<Handle*>(++handles_issued * alignof(std::max_align_t));
    const std::lock_guard lock(table().mutex);
    table().objects.emplace(handle, std::move(object));
    return handle;
  }

  static std::shared_ptr<Object> find(const Handle* handle) {
    const std::lock_guard lock(table().mutex);
    const auto found = table().objects.find(handle);
    if (found != table().objects.end()) return found->second;
    refuse(SORTIE_BAD_HANDLE,
           handle == nullptr ? "the handle is null" : "the handle is closed, or was never opened");
  }

  static void close(const Handle* handle) {
    if (handle == nullptr) return;
    const std::shared_ptr<Object> last = find(handle);  // Destroyed after the lock is let go.
    const std::lock_guard lock(table().mutex);
    table().objects.erase(handle);
  }

 private:
  struct Table {
    std::mutex mutex;
    std::unordered_map<const Handle*, std::shared_ptr<Object>> objects;
  };

  /// Never destroyed, since a garbage collector may close a handle while the process ends.
  static Table& table() {
    static auto* const only = new Table;
    return *only;
  }
};

}  // namespace sortie::api
