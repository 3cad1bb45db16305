#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/csv/csv.hpp"
#include "formats/source/text.hpp"
#include "trace/writer.hpp"

namespace sortie {
namespace {

class EventWriter final : public EventFile {
 public:
  EventWriter(const Run& run, const TraceOptions& options, std::int64_t from, std::int64_t to,
              Writer& out)
      : options_(options),
        out_(out),
        from_(from),
        to_(to),
        names_(run.value_info().names),
        unmatched_(options.values.kept) {}

  void take(std::int64_t tick, const Event& event) override {
    text_.clear();
    append_value(event.value, options_.precision, text_);
    if (event.type == Event::Type::value) return note_value(event);
    if (const auto gone =
            event.type == Event::Type::removal ? things_.find(event.id) : things_.end();
        gone != things_.end()) {
      if (is_kept(tick)) write_values(tick, *gone->second);
      gone->second->values.clear();
      things_.erase(gone);
      last_thing_.reset();
    }
    if (tick < from_ || tick > to_) return;
    write_row(
        fmt::format("{},{},{},{},", tick, csv_cell(event.id),
                    Event::kTypeNames[static_cast<std::size_t>(event.type)], csv_cell(event.name)),
        {}, text_);
  }

  void end_tick(std::int64_t tick) override {
    if (!is_kept(tick)) return;
    for (const std::shared_ptr<Thing>& thing : changed_) write_values(tick, *thing);
    changed_.clear();
  }

  void finish() override {
    if (!unmatched_.empty()) {
      fail_usage(fmt::format("--values: {} matches no value of the run", in_quotes(unmatched_[0])),
                 suggestion(unmatched_[0], names_, "values"));
    }
    out_.write(buffer_);
  }

 private:
  struct NamedValue {
    std::string name;
    std::string row_middle;  ///< `,ID,value,NAME,`. Empty if the filter drops the value.
    std::string now;
    std::optional<std::string> written;
  };

  struct Thing {
    std::string id;
    std::vector<NamedValue> values;
    std::size_t next = 0;  ///< Values mostly come in the same order, so a search starts here.
    bool is_changed = false;
  };

  [[nodiscard]] bool is_kept(std::int64_t tick) const {
    return tick == to_ || (tick >= from_ && tick < to_ && tick % options_.every == 0);
  }

  void note_value(const Event& event) {
    if (!last_thing_ || last_thing_->id != event.id) {
      std::shared_ptr<Thing>& thing = entry_for(things_, event.id);
      if (!thing) thing = std::make_shared<Thing>(Thing{std::string(event.id)});
      last_thing_ = thing;
    }
    value_named(*last_thing_, event.name).now = text_;
    if (!std::exchange(last_thing_->is_changed, true)) changed_.push_back(last_thing_);
  }

  NamedValue& value_named(Thing& thing, std::string_view name) {
    for (std::size_t tried = 0; tried < thing.values.size(); ++tried) {
      if (thing.next >= thing.values.size()) thing.next = 0;
      if (NamedValue& value = thing.values[thing.next++]; value.name == name) return value;
    }
    std::erase_if(unmatched_, [&](const std::string& glob) {
      return ValueFilter::matches(glob, thing.id, name);
    });
    return thing.values.emplace_back(NamedValue{
        std::string(name), options_.values.keeps(thing.id, name)
                               ? fmt::format(",{},value,{},", csv_cell(thing.id), csv_cell(name))
                               : ""});
  }

  void write_values(std::int64_t tick, Thing& thing) {
    thing.is_changed = false;
    const std::string tick_text = std::to_string(tick);
    for (NamedValue& value : thing.values) {
      if (value.row_middle.empty() || value.written == value.now) continue;
      value.written = value.now;
      write_row(tick_text, value.row_middle, value.now);
    }
  }

  void write_row(std::string_view start, std::string_view middle, std::string_view value) {
    constexpr std::size_t kFlushBytes = 1 << 16;
    buffer_ += start;
    buffer_ += middle;
    const bool is_plain_number =
        std::ranges::all_of(value, [](char c) { return (c >= '0' && c <= '9') || c == '.'; });
    if (is_plain_number) {
      buffer_ += value;
    } else {
      buffer_ += csv_cell(value);
    }
    buffer_ += '\n';
    if (buffer_.size() < kFlushBytes) return;
    out_.write(buffer_);
    buffer_.clear();
  }

  const TraceOptions& options_;
  Writer& out_;
  std::int64_t from_, to_;
  std::vector<std::string> names_;
  std::vector<std::string> unmatched_;  ///< The globs of `--values` that have matched nothing yet.
  IdMap<std::shared_ptr<Thing>> things_;
  std::shared_ptr<Thing> last_thing_;
  std::vector<std::shared_ptr<Thing>> changed_;  ///< Since the last tick that was kept.
  std::string text_;
  std::string buffer_ = "tick,id,event,name,value\n";
};

}  // namespace

std::unique_ptr<EventFile> make_event_writer(const Run& run, const TraceOptions& options,
                                             std::int64_t from, std::int64_t to, Writer& out) {
  return std::make_unique<EventWriter>(run, options, from, to, out);
}

}  // namespace sortie
