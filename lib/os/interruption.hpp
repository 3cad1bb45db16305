#pragma once

// Between each system's handler of Ctrl-C and the portable `Uninterrupted`.

namespace sortie::os {

/// Before a handler is set, since a handler cannot allocate.
void prepare_for_interruption();

/// For a handler. Removes the drafts and ends the process, now or with the last `Uninterrupted`.
void on_interruption(int number);

/// As the system would have, had there been no handler.
[[noreturn]] void end_interrupted(int number);

}  // namespace sortie::os
