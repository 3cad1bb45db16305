#include "trace/run.hpp"

#include <vector>

namespace sortie {

void play(Run& run, std::span<FrameSink* const> sinks, Progress& progress) {
  std::vector<FrameSink*> takers;
  for (const std::int64_t last = run.last_tick();; run.step()) {
    const std::int64_t tick = run.tick();
    FrameParts parts;
    takers.clear();
    for (FrameSink* sink : sinks) {
      if (!sink->wants(tick)) continue;
      takers.push_back(sink);
      parts.extras |= sink->parts().extras;
      parts.marks |= sink->parts().marks;
    }
    if (!takers.empty()) {
      const Frame frame = run.frame(parts);
      for (FrameSink* sink : takers) sink->take(frame);
    }
    progress.update("ticks", tick, last);
    if (tick >= last) break;
  }
  for (FrameSink* sink : sinks) sink->finish();
}

}  // namespace sortie
