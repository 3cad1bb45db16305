#pragma once

namespace sortie {

/// Buffers that carry nothing from one step to the next. A copy starts empty, and assignment keeps
/// the target's storage, so copying a world costs only its state.
template <class Buffers>
struct NotCopied : Buffers {
  NotCopied() = default;
  NotCopied(const NotCopied& /*other*/) : Buffers() {}
  NotCopied& operator=(const NotCopied& /*other*/) { return *this; }  // NOLINT(bugprone-*)
  ~NotCopied() = default;  // NOLINT(modernize-use-override): only some bases have a virtual one.
};

}  // namespace sortie
