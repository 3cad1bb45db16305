#pragma once

namespace sortie {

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
