#include "trace/run.hpp"

#include <vector>

namespace sortie {

void play(Playback& playback, std::span<FrameSink* const> sinks, Progress& progress) {
  std::vector<FrameSink*> takers;
  for (const std::int64_t last = playback.last_tick();; playback.step()) {
    const std::int64_t tick = playback.tick();
    FrameParts parts;
    takers.clear();
    for (FrameSink* sink : sinks) {
      if (!sink->wants(tick)) continue;
      takers.push_back(sink);
      parts.extras |= sink->parts().extras;
      parts.marks |= sink->parts().marks;
    }
    if (!takers.empty()) {
      const Frame frame = playback.frame(parts);
      for (FrameSink* sink : takers) sink->take(frame);
    }
    progress.update("ticks", tick, last);
    if (tick >= last) break;
  }
  for (FrameSink* sink : sinks) sink->finish();
}

}  // namespace sortie
