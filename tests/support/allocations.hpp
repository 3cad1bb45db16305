#pragma once

#include <cstdint>

namespace sortie::test {

/// How often this thread has called `operator new`. Linking this replaces the program's own.
std::int64_t allocations();

}  // namespace sortie::test
