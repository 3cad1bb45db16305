#include "trace/run.hpp"

#include <vector>

namespace sortie {
namespace {

class EventFanOut final : public EventSink {
 public:
  explicit EventFanOut(std::span<EventSink* const> sinks) : sinks_(sinks) {}
  void take(std::int64_t tick, const Event& event) override {
    for (EventSink* sink : sinks_) sink->take(tick, event);
  }

 private:
  std::span<EventSink* const> sinks_;
};

}  // namespace

void play(Run& run, std::span<FrameSink* const> sinks, Progress& progress,
          std::span<EventSink* const> event_sinks) {
  EventFanOut events(event_sinks);
  std::vector<FrameSink*> takers;
  for (const std::int64_t last = run.last_tick();; run.step()) {
    const std::int64_t tick = run.tick();
    if (!event_sinks.empty()) run.list_events(events);
    for (EventSink* sink : event_sinks) sink->end_tick(tick);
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
