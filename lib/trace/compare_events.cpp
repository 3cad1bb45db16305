#include "trace/compare_events.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "formats/source/text.hpp"
#include "trace/events.hpp"

namespace sortie {
namespace {

struct EventCell {
  std::string text;
  std::int64_t line = 0;
};

/// An id, a type of event and a name.
using EventKey = std::array<std::string, 3>;

/// What a tolerance calls the rows of this key.
std::string tolerance_name(const EventKey& key) {
  const auto& [id, event, name] = key;
  return lower_case(name.empty() ? event : name);
}

/// One of the two files, and the values that it has given so far.
class EventSide {
 public:
  explicit EventSide(TraceReader& reader) : reader_(reader) {
    if (!reader.lists_events()) {
      fail_file(code::kBadTrace, reader.name(), "this is not a file of events",
                "its header must be tick,id,event,name,value");
    }
    columns_ = {reader.require_column("event"), reader.require_column("name"),
                reader.require_column("value")};
    has_rows = reader.next_tick();
  }

  [[nodiscard]] std::int64_t next_tick() const { return has_rows ? reader_.tick() : INT64_MAX; }

  /// Calls `take(key, cell)` for each row of the next tick.
  template <class Take>
  void read_tick(Take take) {
    const auto text = [&](std::string_view cell) {
      return std::string(without_formula_guard(cell));
    };
    for (std::size_t row = 0; row < reader_.rows(); ++row) {
      EventCell cell{text(reader_.cell(row, columns_[2])), reader_.line(row)};
      // Git may have turned the line ends within a cell into CRLF.
      std::erase(cell.text, '\r');
      if (const auto number =
              parse_number(cell.text) ? std::nullopt : reader_.plain_number(cell.text);
          number && reader_.has_decimal_commas())
        std::ranges::replace(cell.text, ',', '.');
      take(EventKey{text(reader_.id(row)), lower_case(reader_.cell(row, columns_[0])),
                    text(reader_.cell(row, columns_[1]))},
           std::move(cell));
    }
    has_rows = reader_.next_tick();
  }

  bool has_rows = false;
  IdMap<IdMap<EventCell>> values;  ///< By id, and then by name.
  /// The things that this tick has removed. Their values hold until it has been compared.
  std::set<std::string> removed;

 private:
  TraceReader& reader_;
  std::array<std::size_t, 3> columns_{};
};

class EventComparer {
 public:
  EventComparer(TraceReader& expected, TraceReader& actual, const Tolerances& tolerances)
      : sides_{EventSide(expected), EventSide(actual)}, tolerances_(tolerances) {
    for (const std::string& name : tolerances.ignored) ignored_.insert(lower_case(name));
    for (const auto& [name, tolerance] : tolerances.by_column) own_[lower_case(name)] = tolerance;
  }

  EventComparison run() {
    while (sides_[0].has_rows || sides_[1].has_rows) {
      tick_ = std::min(sides_[0].next_tick(), sides_[1].next_tick());
      for (const std::size_t side : {0U, 1U}) {
        if (sides_[side].next_tick() != tick_) continue;
        sides_[side].read_tick(
            [&](EventKey key, EventCell cell) { note(side, std::move(key), std::move(cell)); });
      }
      for (const auto* entry : order_) compare(entry->first, entry->second);
      order_.clear();
      rows_.clear();
      for (EventSide& side : sides_) {
        for (const std::string& id : std::exchange(side.removed, {})) side.values.erase(id);
      }
    }
    return std::move(result_);
  }

 private:
  static constexpr std::size_t kMaxFirsts = 1000;
  static constexpr std::size_t kMaxNames = 100'000;

  /// Each file's rows for one key in this tick.
  using Rows = std::array<std::vector<EventCell>, 2>;

  void note(std::size_t side, EventKey key, EventCell cell) {
    result_.rows += side == 0 ? 1 : 0;
    const auto& [id, event, name] = key;
    EventSide& file = sides_[side];
    if (event == "value") {
      if (file.removed.erase(id) > 0) file.values.erase(id);  // A new thing has taken the id.
      entry_for(entry_for(file.values, id), name) = cell;
    }
    if (event == "removal") file.removed.insert(id);
    const std::string lower = tolerance_name(key);
    if (result_.names.size() < kMaxNames) result_.names.insert(lower);
    if (ignored_.contains(lower)) return;
    const auto [entry, is_new] = rows_.try_emplace(std::move(key));
    if (is_new) order_.push_back(&*entry);
    entry->second[side].push_back(std::move(cell));
  }

  /// Null if the file has no such value now.
  [[nodiscard]] const EventCell* value_in(std::size_t side, const EventKey& key,
                                          const Rows& rows) const {
    if (!rows[side].empty()) return &rows[side].back();
    const auto thing = sides_[side].values.find(key[0]);
    if (thing == sides_[side].values.end()) return nullptr;
    const auto value = thing->second.find(key[2]);
    return value == thing->second.end() ? nullptr : &value->second;
  }

  void compare(const EventKey& key, const Rows& rows) {
    if (key[1] == "value")
      return compare_cells(key, value_in(0, key, rows), value_in(1, key, rows));
    for (std::size_t index = 0; index < std::max(rows[0].size(), rows[1].size()); ++index) {
      compare_cells(key, index < rows[0].size() ? &rows[0][index] : nullptr,
                    index < rows[1].size() ? &rows[1][index] : nullptr);
    }
  }

  [[nodiscard]] bool agree(const std::string& name, const std::string& a,
                           const std::string& b) const {
    if (a == b) return true;
    const auto special = own_.find(lower_case(name));
    const bool is_usual = special == own_.end();
    const double absolute = is_usual ? tolerances_.absolute : special->second;
    const double relative = is_usual ? tolerances_.relative : 0;
    // With no tolerance the text decides: a label that went from 7 to 007 has changed.
    if (absolute + relative == 0) return false;
    const std::vector<double> numbers = numbers_in(a);
    return !numbers.empty() && std::ranges::equal(numbers, numbers_in(b), [&](double x, double y) {
      const double size = std::max(std::abs(x), std::abs(y));
      return std::abs(x - y) <= std::max(absolute, relative * size) +
                                    2 * std::numeric_limits<double>::epsilon() * size;
    });
  }

  void compare_cells(const EventKey& key, const EventCell* want, const EventCell* got) {
    if (want != nullptr && got != nullptr && agree(key[2], want->text, got->text)) return;
    ++result_.differences;
    result_.last_different_tick = tick_;
    if (result_.firsts.size() == kMaxFirsts || !reported_.insert(key).second) return;
    EventMismatch& found =
        result_.firsts.emplace_back(EventMismatch{tick_, key[0], key[1], key[2]});
    if (want != nullptr)
      std::tie(found.expected, found.expected_line) = std::tie(want->text, want->line);
    if (got != nullptr) std::tie(found.actual, found.actual_line) = std::tie(got->text, got->line);
  }

  std::array<EventSide, 2> sides_;
  const Tolerances& tolerances_;
  std::set<std::string> ignored_;
  std::map<std::string, double> own_;
  std::int64_t tick_ = 0;
  std::map<EventKey, Rows> rows_;
  /// The entries of `rows_`, in the order of the files.
  std::vector<const std::pair<const EventKey, Rows>*> order_;
  std::set<EventKey> reported_;
  EventComparison result_;
};

}  // namespace

std::string EventMismatch::in_words() const {
  const auto shown = [](const std::string& text) {
    return numbers_in(text).empty() ? in_quotes(text) : text;
  };
  if (event == "value") {
    if (!actual)
      return fmt::format("has no {} at tick {}, and it was {}", name, tick,
                         shown(expected.value_or("")));
    return fmt::format("{} is {} at tick {}, and was {}", name, shown(*actual), tick,
                       expected ? shown(*expected) : "not there");
  }
  const std::string what = name.empty() ? event : fmt::format("{} {}", event, in_quotes(name));
  if (expected && actual)
    return fmt::format("{} has {} at tick {}, and had {}", what, shown(*actual), tick,
                       shown(*expected));
  const std::string value = actual.value_or(expected.value_or(""));
  const std::string whole = value.empty()
                                ? what
                                : what + (name.empty() ? " " : " with ") +
                                      (event == "error" ? '"' + value + '"' : shown(value));
  return fmt::format("{} is {} at tick {}", whole, actual ? "new" : "missing", tick);
}

EventComparison compare_events(TraceReader& expected, TraceReader& actual,
                               const Tolerances& tolerances) {
  return EventComparer(expected, actual, tolerances).run();
}

std::set<std::string> event_names(TraceReader& events) {
  std::set<std::string> names;
  for (EventSide side(events); side.has_rows;)
    side.read_tick(
        [&](const EventKey& key, const EventCell&) { names.insert(tolerance_name(key)); });
  return names;
}

}  // namespace sortie
