#include "commands/record/take.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "commands/record/addon_bullets.hpp"
#include "commands/record/notes.hpp"
#include "formats/source/codes.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "os/native_path.hpp"
#include "runtime/math/trig.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::record {
namespace {

/// A take is a row of entries: a tag, a size in bytes, and those bytes. Numbers are little-endian.
enum class Tag : std::uint32_t {
  id = 1,          ///< The text of the next id.
  roster,          ///< The numbers of the ids that the following frames hold, 32 bits each.
  frame,           ///< An Array of their global Transform2D, as Godot encodes it.
  unknown_action,  ///< Its name, and then the project's actions, a line each.
  end,
  notes,   ///< What the watcher script saw, before the frame of its tick.
  bullets  ///< Those of one of the add-on's stages, before that frame too. See `BulletReader`.
};

template <class Number>
Number number_at(std::string_view bytes, std::size_t index) {
  Number number{};
  std::memcpy(&number, bytes.substr(index * sizeof number).data(), sizeof number);
  return number;
}

/// A transform is its x axis, its y axis and its origin.
template <class Real>
void place_sample(Sample& sample, std::string_view transform) {
  const auto part = [&](std::size_t index) {
    return static_cast<double>(number_at<Real>(transform, index));
  };
  sample.position = narrow({part(4), part(5)});
  sample.rotation = static_cast<float>(degrees_of({part(0), part(1)}));
}

/// False if the bytes do not fit the roster.
bool read_frame(std::string_view bytes, std::span<Sample> samples) {
  constexpr std::size_t kArrayHead = 8;
  constexpr std::size_t kValueHead = 4;
  if (samples.empty()) return true;
  if (bytes.size() < kArrayHead) return false;
  const std::size_t stride = (bytes.size() - kArrayHead) / samples.size();
  const bool is_double = stride == kValueHead + 6 * sizeof(double);  // An engine can be built so.
  if (!is_double && stride != kValueHead + 6 * sizeof(float)) return false;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    (is_double
         ? place_sample<double>
         : place_sample<float>)(samples[i], bytes.substr(kArrayHead + i * stride + kValueHead));
  }
  return true;
}

void require_finite(const Snapshot& snapshot, const Spool& trace, const std::string& name) {
  for (const Sample& sample : snapshot.samples) {
    if (std::isfinite(sample.position.x + sample.position.y + sample.rotation)) continue;
    fail_file(code::kNotFinite, name,
              fmt::format("at tick {}, the position or rotation of {} is not a finite number",
                          snapshot.tick, in_quotes(trace.ids()[sample.id])));
  }
}

/// The events of one tick, in words.
struct EventWords final : EventSink {
  EventWords(const ValueFilter& its_values, CompareErrors its_errors)
      : values(its_values), errors(its_errors) {}

  void take(std::int64_t /*tick*/, const Event& event) override {
    if (event.type == Event::Type::value && !values.keeps(event.id, event.name)) return;
    if (event.type == Event::Type::error && errors == CompareErrors::no) return;
    std::string value;
    append_value(event.value, 4, value);
    std::string& line = lines.emplace_back(Event::kTypeNames[static_cast<std::size_t>(event.type)]);
    if (!event.name.empty()) line += " " + in_quotes(event.name);
    if (!event.id.empty()) line += " of " + in_quotes(event.id);
    if (!value.empty()) line += " as " + in_quotes(value);
  }

  const ValueFilter& values;
  CompareErrors errors;
  EventSpool::Cursor cursor;
  std::vector<std::string> lines;
};

}  // namespace

Take read_take(const std::string& path, const std::string& name, const EngineRun& run) {
  Take take{.trace = std::make_shared<Spool>(name)};
  take.trace->has_rotation = true;
  std::ifstream file(native_path(path), std::ios::binary);
  std::vector<std::uint32_t> numbers;  // Ours, by the recorder's.
  NoteReader notes(run, take.trace->events);
  BulletReader bullets(*take.trace);
  std::vector<Sample> nodes;
  Snapshot snapshot;
  std::string bytes;
  const auto read = [&](std::size_t size) {
    if (size > limits::kFileBytes) return false;
    bytes.resize(size);
    return file.read(bytes.data(), static_cast<std::streamsize>(size)).good();
  };
  while (!take.is_whole && read(2 * sizeof(std::uint32_t))) {
    const auto tag = number_at<Tag>(bytes, 0);
    if (!read(number_at<std::uint32_t>(bytes, 1))) break;
    switch (tag) {
      case Tag::id:
        numbers.push_back(take.trace->number_of(bytes));
        break;
      case Tag::roster:
        nodes.resize(bytes.size() / sizeof(std::uint32_t));
        for (std::size_t i = 0; i < nodes.size(); ++i) {
          nodes[i].id = numbers.at(number_at<std::uint32_t>(bytes, i));
        }
        break;
      case Tag::bullets:
        if (!bullets.read(bytes)) return take;
        break;
      case Tag::frame:
        if (!read_frame(bytes, nodes)) return take;
        snapshot.samples = nodes;
        bullets.end_tick(snapshot.samples);
        snapshot.tick = take.ticks++;
        require_finite(snapshot, *take.trace, name);
        take.trace->append(snapshot);
        notes.end_tick(snapshot.tick);
        break;
      case Tag::notes:
        if (!notes.read(take.ticks, bytes)) return take;
        break;
      case Tag::unknown_action:
        for (const std::string_view action : split(bytes, '\n')) take.actions.emplace_back(action);
        take.unknown_action = take.actions.front();
        take.actions.erase(take.actions.begin());
        break;
      case Tag::end:
        take.is_whole = true;
        break;
    }
  }
  return take;
}

std::optional<TakeDifference> first_difference(const Take& first, const Take& second,
                                               const ValueFilter& values, CompareErrors errors) {
  const auto in_words = [](const Take& take, const Snapshot& snapshot,
                           std::size_t row) -> std::string {
    if (row >= snapshot.samples.size()) return "no more nodes";
    const Sample& sample = snapshot.samples[row];
    return fmt::format("{} at ({}, {}) facing {}", in_quotes(take.trace->ids()[sample.id]),
                       sample.position.x, sample.position.y, sample.rotation);
  };
  const auto are_same = [&](const Sample& a, const Sample& b) {
    return a.position == b.position && a.rotation == b.rotation &&
           first.trace->ids()[a.id] == second.trace->ids()[b.id];
  };
  EventWords events(values, errors);
  EventWords other_events(values, errors);
  Snapshot one;
  Snapshot other;
  const auto difference = [&](const std::string& is, const std::string& was) {
    return TakeDifference{
        one.tick, fmt::format("at tick {} it has {}, where the first had {}", one.tick, is, was)};
  };
  for (std::uint64_t at = 0, other_at = 0;
       first.trace->read(at, one) && second.trace->read(other_at, other);) {
    const auto [here, there] = std::ranges::mismatch(one.samples, other.samples, are_same);
    if (here == one.samples.end() && there == other.samples.end()) {
      events.lines.clear();
      other_events.lines.clear();
      first.trace->events.list(events.cursor, one.tick, events);
      second.trace->events.list(other_events.cursor, one.tick, other_events);
      if (events.lines == other_events.lines) continue;
      for (EventWords* words : {&events, &other_events})
        words->lines.emplace_back("no more events");
      const auto [was, is] = std::ranges::mismatch(events.lines, other_events.lines);
      return difference(*is, *was);
    }
    const auto row = static_cast<std::size_t>(here - one.samples.begin());
    return difference(in_words(second, other, row), in_words(first, one, row));
  }
  return {};
}

}  // namespace sortie::record
