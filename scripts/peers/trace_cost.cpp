// Prints the processor seconds that sortie's trace writer takes over a scene's frames, and then
// those of a plain fmt loop with .4f over the same frames. Both write to memory that is reused.

#include <fmt/format.h>

#include <ctime>

#include "analysis/trace/trace_writer.hpp"
#include "commands/kinds/kind.hpp"

namespace {

struct Counter final : sortie::Writer {
  void write(std::string_view text) override { bytes += text.size(); }
  std::size_t bytes = 0;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  Counter ours;
  sortie::Files files(ours);
  sortie::Diagnostics diagnostics;
  sortie::Progress progress;
  sortie::Context context{files, diagnostics, ours, progress};
  const auto playback = sortie::open_playback(argv[1], {.threads = 1}, context);
  const auto writer = sortie::make_trace_writer(*playback, {}, ours);

  std::vector<std::string> ids;
  fmt::memory_buffer buffer;
  std::size_t plain_bytes = 0;
  std::clock_t our_time = 0;
  std::clock_t plain_time = 0;
  for (; playback->tick() < playback->last_tick(); playback->step()) {
    const sortie::Frame frame = playback->frame(writer->parts());
    while (ids.size() < frame.size()) ids.push_back(frame.id(ids.size()));
    const std::clock_t start = std::clock();
    writer->take(frame);
    const std::clock_t middle = std::clock();
    buffer.clear();
    for (std::size_t row = 0; row < frame.size(); ++row) {
      fmt::format_to(fmt::appender(buffer), "{},{},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f}\n",
                     frame.tick, ids[row], frame.x[row], frame.y[row], frame.vx[row], frame.vy[row],
                     frame.rotation[row]);
    }
    plain_bytes += buffer.size();
    our_time += middle - start;
    plain_time += std::clock() - middle;
  }
  writer->finish();
  fmt::print("{} {} {} {}\n", double(our_time) / CLOCKS_PER_SEC,
             double(plain_time) / CLOCKS_PER_SEC, ours.bytes, plain_bytes);
}
