#pragma once

#include <map>

#include "render/page/column.hpp"
#include "render/preview/ticks.hpp"
#include "trace/events.hpp"

namespace sortie::page {

/// The events of some ticks, and each value as it stands at the first and as it changes, for
/// `assets/events.js` to read.
class EventLog final : public EventSink {
 public:
  explicit EventLog(preview::TickRange range) : range_(range) {}

  void take(std::int64_t tick, const Event& event) override;
  /// For what is not one of a run's own types of event.
  void add(std::int64_t tick, std::string_view type, std::string_view id, std::string_view name,
           std::string_view text);

  [[nodiscard]] std::size_t size() const { return rows_.bytes.size(); }
  [[nodiscard]] std::string finish();

 private:
  using Values = std::map<std::string, std::string>;

  void add_first_values();
  void add_word(std::string_view word);

  preview::TickRange range_;
  bool has_begun_ = false;
  std::map<std::string, Values> values_;  ///< By id.
  IdMap<std::size_t> words_;
  std::string text_;
  Column rows_;
};

}  // namespace sortie::page
