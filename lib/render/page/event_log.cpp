#include "render/page/event_log.hpp"

#include <utility>

namespace sortie::page {

void EventLog::take(std::int64_t tick, const Event& event) {
  if (tick > range_.to) return;
  if (tick >= range_.from) add_first_values();
  constexpr int kDecimals = 4;
  text_.clear();
  append_value(event.value, kDecimals, text_);
  if (event.type == Event::Type::removal) values_.erase(std::string(event.id));
  if (event.type == Event::Type::value) {
    const auto [value, is_new] =
        values_[std::string(event.id)].try_emplace(std::string(event.name));
    if (!is_new && value->second == text_) return;
    value->second = text_;
  }
  add(tick, Event::kTypeNames[static_cast<std::size_t>(event.type)], event.id, event.name, text_);
}

void EventLog::add(std::int64_t tick, std::string_view type, std::string_view id,
                   std::string_view name, std::string_view text) {
  if (tick < range_.from || tick > range_.to) return;
  rows_.add_count(tick);
  for (const std::string_view word : {type, id, name}) add_word(word);
  rows_.add_bytes(text);
}

void EventLog::add_first_values() {
  if (std::exchange(has_begun_, true)) return;
  for (const auto& [id, values] : values_) {
    for (const auto& [name, text] : values) add(range_.from, "value", id, name, text);
  }
}

// A word is spelt out the first time, and is a number from then on.
void EventLog::add_word(std::string_view word) {
  std::size_t& number = entry_for(words_, word);
  rows_.add_count(number);
  if (number != 0) return;
  number = words_.size();
  rows_.add_bytes(word);
}

std::string EventLog::finish() {
  add_first_values();
  return std::move(rows_.bytes);
}

}  // namespace sortie::page
