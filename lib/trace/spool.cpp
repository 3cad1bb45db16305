#include "trace/spool.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <system_error>

#include "formats/source/codes.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "os/platform.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

struct BlockHead {
  std::int64_t tick = 0;
  std::uint64_t bytes = 0;
};

/// Comes before an event's id, name, text and numbers.
struct EventHead {
  std::uint32_t type = 0;
  std::uint32_t id_bytes = 0, name_bytes = 0, text_bytes = 0, numbers = 0;
};

}  // namespace

void TickFile::require(bool has_worked) const {
  if (has_worked) return;
  fail_file(code::kIo, name_,
            "cannot keep the trace in a temporary file: " + std::generic_category().message(errno),
            "TMPDIR names the folder for it");
}

void TickFile::append(std::int64_t tick, std::span<const std::byte> bytes) {
  if (!file_) file_.reset(os::open_scratch());
  const BlockHead head{tick, bytes.size()};
  require(file_ && std::fwrite(&head, sizeof head, 1, file_.get()) == 1);
  require(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) == 1);
  size_ += sizeof head + bytes.size();
}

std::optional<std::int64_t> TickFile::read(
    std::uint64_t& offset, const std::function<void*(std::size_t)>& room_for) const {
  if (offset >= size_) return std::nullopt;
  const std::lock_guard lock(mutex_);
  require(position_ == offset || os::seek(file_.get(), offset));
  BlockHead head;
  require(std::fread(&head, sizeof head, 1, file_.get()) == 1);
  void* const room = room_for(head.bytes);
  require(head.bytes == 0 || std::fread(room, head.bytes, 1, file_.get()) == 1);
  position_ = offset += sizeof head + head.bytes;
  return head.tick;
}

void EventSpool::take(std::int64_t /*tick*/, const Event& event) {
  if (event.id != last_id_) ids.insert(last_id_ = event.id);
  if (event.type == Event::Type::value && !value_names.contains(event.name))
    value_names.emplace(event.name);
  const auto size_of = [](const auto& part) { return static_cast<std::uint32_t>(part.size()); };
  const EventHead head{static_cast<std::uint32_t>(event.type), size_of(event.id),
                       size_of(event.name), size_of(event.value.text),
                       size_of(event.value.numbers)};
  pending_.append(reinterpret_cast<const char*>(&head), sizeof head);
  for (const std::string_view text : {event.id, event.name, event.value.text}) pending_ += text;
  for (const double& number : event.value.numbers)
    pending_.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void EventSpool::end_tick(std::int64_t tick) {
  if (!pending_.empty()) file_.append(tick, std::as_bytes(std::span(pending_)));
  pending_.clear();
}

void EventSpool::list(Cursor& cursor, std::int64_t tick, EventSink& sink) const {
  while (cursor.tick < tick) {
    cursor.tick = file_
                      .read(cursor.offset,
                            [&](std::size_t bytes) {
                              cursor.bytes.resize(bytes);
                              return cursor.bytes.data();
                            })
                      .value_or(INT64_MAX);
  }
  std::string_view rest = cursor.tick == tick ? cursor.bytes : std::string_view();
  const auto next = [&](std::size_t bytes) {
    const std::string_view part = rest.substr(0, bytes);
    rest.remove_prefix(bytes);
    return part;
  };
  std::vector<double> numbers;
  while (!rest.empty()) {
    EventHead head;
    std::memcpy(&head, next(sizeof head).data(), sizeof head);
    Event event{static_cast<Event::Type>(head.type),
                next(head.id_bytes),
                next(head.name_bytes),
                {next(head.text_bytes)}};
    numbers.resize(head.numbers);
    for (double& number : numbers) std::memcpy(&number, next(sizeof number).data(), sizeof number);
    event.value.numbers = numbers;
    sink.take(tick, event);
  }
}

std::uint32_t Spool::number_of(std::string_view id) {
  if (const auto found = numbers_.find(id); found != numbers_.end()) return found->second;
  if (std::ssize(ids_) == limits::kLiveThings) {
    fail_file(
        code::kLimit, name_,
        fmt::format("the trace passes the limit of {} ids", with_commas(limits::kLiveThings)));
  }
  const auto number = static_cast<std::uint32_t>(ids_.size());
  return numbers_[ids_.emplace_back(id)] = number;
}

void Spool::append(const Snapshot& snapshot) {
  file_.append(snapshot.tick, std::as_bytes(std::span(snapshot.samples)));
  if (first_tick < 0) first_tick = snapshot.tick;
  last_tick = snapshot.tick;
}

void Spool::take(const Frame& frame) {
  has_rotation = true;
  Snapshot snapshot{frame.tick};
  for (std::size_t row = 0; row < frame.size(); ++row) {
    snapshot.samples.push_back({.id = number_of(frame.id(row)),
                                .position = narrow({frame.x[row], frame.y[row]}),
                                .rotation = static_cast<float>(frame.rotation[row])});
  }
  append(snapshot);
}

bool Spool::read(std::uint64_t& offset, Snapshot& snapshot) const {
  const std::optional<std::int64_t> tick = file_.read(offset, [&](std::size_t bytes) {
    snapshot.samples.resize(bytes / sizeof(Sample));
    return snapshot.samples.data();
  });
  snapshot.tick = tick.value_or(snapshot.tick);
  return tick.has_value();
}

}  // namespace sortie
