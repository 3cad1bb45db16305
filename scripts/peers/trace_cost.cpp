// Prints the bytes of a scene's trace, and then the processor seconds that three writers take over
// its frames: sortie's, a loop of fmt with a compiled format, and a loop of std::to_chars. All
// write to memory that is reused.

#include <fmt/compile.h>

#include <charconv>
#include <ctime>

#include "commands/open_run.hpp"
#include "trace/writer.hpp"

namespace {

struct Counter final : sortie::Writer {
  void write(std::string_view text) override { bytes += text.size(); }
  std::size_t bytes = 0;
};

constexpr std::size_t kMaxRowBytes = 256;

char* row_with_fmt(const sortie::Frame& frame, std::size_t row, std::string_view id, char* out) {
  return fmt::format_to(out, FMT_COMPILE("{},{},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f}\n"), frame.tick,
                        id, frame.x[row], frame.y[row], frame.vx[row], frame.vy[row],
                        frame.rotation[row]);
}

char* row_with_to_chars(const sortie::Frame& frame, std::size_t row, std::string_view id,
                        char* out) {
  char* const end = out + kMaxRowBytes;
  out = std::to_chars(out, end, frame.tick).ptr;
  *out++ = ',';
  out += id.copy(out, id.size());
  for (const auto& column : {frame.x, frame.y, frame.vx, frame.vy, frame.rotation}) {
    *out++ = ',';
    out = std::to_chars(out, end, column[row], std::chars_format::fixed, 4).ptr;
  }
  *out++ = '\n';
  return out;
}

template <class Work>
double seconds_of(Work work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  Counter ours;
  sortie::Files files(ours);
  sortie::Diagnostics diagnostics;
  sortie::Progress progress;
  sortie::Context context{files, diagnostics, ours, progress};
  const auto run = sortie::open_run(argv[1], {.threads = 1}, context);
  const auto writer = sortie::make_trace_writer(*run, {}, ours);

  std::vector<std::string> ids;
  std::string buffer;
  double our_seconds = 0;
  double fmt_seconds = 0;
  double to_chars_seconds = 0;
  for (; run->tick() < run->last_tick(); run->step()) {
    const sortie::Frame frame = run->frame(writer->parts());
    while (ids.size() < frame.size()) ids.push_back(frame.id(ids.size()));
    buffer.resize(frame.size() * kMaxRowBytes);
    const auto write_rows = [&](auto write_row) {
      char* out = buffer.data();
      for (std::size_t row = 0; row < frame.size(); ++row)
        out = write_row(frame, row, ids[row], out);
    };
    our_seconds += seconds_of([&] { writer->take(frame); });
    fmt_seconds += seconds_of([&] { write_rows(row_with_fmt); });
    to_chars_seconds += seconds_of([&] { write_rows(row_with_to_chars); });
  }
  writer->finish();
  fmt::print("{} {} {} {}\n", ours.bytes, our_seconds, fmt_seconds, to_chars_seconds);
}
