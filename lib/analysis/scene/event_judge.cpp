#include "analysis/scene/event_judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::scene {

EventJudge::EventJudge(const Model& model, const EventExpectation& expectation)
    : model_(&model), expectation_(&expectation), subjects_(expectation.subjects.size()) {
  for (std::size_t index = 0; index < subjects_.size(); ++index)
    index_of_.emplace(expectation.subjects[index].id, index);
}

void EventJudge::take(std::int64_t tick, const Event& event) {
  constexpr std::size_t kMaxOtherNames = 200;
  const EventExpectation& expectation = *expectation_;
  const auto found = index_of_.find(event.id);
  if (found == index_of_.end()) return;
  SubjectState& subject = subjects_[found->second];
  subject.is_leaving = event.type == Event::Type::removal;
  const bool is_value = event.type == Event::Type::value;
  if (is_value != (expectation.type == EventExpectation::Type::value)) return;
  const std::string_view type = Event::kTypeNames[static_cast<std::size_t>(event.type)];
  if (event.name != expectation.name && (is_value || type != expectation.name)) {
    const std::string_view name = event.name.empty() ? type : event.name;
    if (other_names_.size() < kMaxOtherNames && std::ranges::count(other_names_, name) == 0)
      other_names_.emplace_back(name);
  } else if (is_value) {
    append_value(event.value, 6, subject.value.emplace());
    subject.number =
        event.value.numbers.size() == 1 ? event.value.numbers[0] : parse_number(*subject.value);
  } else if (tick >= expectation.from && tick <= expectation.to) {
    subject.has_emitted = subject.was_there = true;
  }
}

std::string EventJudge::fault_of(const SubjectState& subject) const {
  const EventExpectation& expectation = *expectation_;
  if (!subject.value) return "has no value " + in_quotes(expectation.name);
  if (subject.value == expectation.text) return {};
  if (!expectation.text && subject.number) {
    // A game's 32-bit floats hold 0.1 only to about this share.
    const double rounding =
        std::trunc(*subject.number) == *subject.number ? 0 : 1e-7 * std::abs(*subject.number);
    if (*subject.number + rounding >= expectation.min &&
        *subject.number - rounding <= expectation.max)
      return {};
  }
  const std::string wanted =
      expectation.text                                 ? in_quotes(*expectation.text)
      : expectation.min == expectation.max             ? fmt::format("{}", expectation.min)
      : !subject.number || std::isnan(*subject.number) ? "a number"
      : *subject.number < expectation.min              ? fmt::format("at least {}", expectation.min)
                                                       : fmt::format("at most {}", expectation.max);
  return fmt::format("has {} {}: expected {}", in_quotes(expectation.name),
                     subject.number ? *subject.value : in_quotes(*subject.value), wanted);
}

void EventJudge::watch(const State& state) {
  const EventExpectation& expectation = *expectation_;
  const bool is_checked = state.tick >= expectation.from && state.tick <= expectation.to;
  const bool is_of_values = expectation.type == EventExpectation::Type::value;
  for (std::size_t index = 0; index < subjects_.size() && miss_.empty(); ++index) {
    SubjectState& subject = subjects_[index];
    const auto& [id, agent] = expectation.subjects[index];
    const Row row = agent == kNone ? kNone : state.find(agent);
    const bool is_there = row != kNone ? model_->defs[state.def[row]].is_in(expectation.group)
                                       : subject.value || (agent == kNone && !is_of_values);
    subject.was_there |= is_checked && is_there;
    if (const std::string fault = is_checked && is_there && is_of_values ? fault_of(subject) : "";
        !fault.empty()) {
      miss_ = fmt::format("at tick {}, {} {}", state.tick, in_quotes(id), fault);
      lacks_value_ = !subject.value;
    }
    if (subject.is_leaving) subject.value.reset();
  }
}

std::string EventJudge::hint() const {
  const bool is_of_values = expectation_->type == EventExpectation::Type::value;
  return other_names_.empty() ? ""
                              : suggestion(expectation_->name, other_names_,
                                           is_of_values ? "its values" : "its events");
}

void EventJudge::report(const Files& files, Diagnostics& diagnostics) const {
  const EventExpectation& expectation = *expectation_;
  const Span where = files.span_at(expectation.place);
  if (!miss_.empty())
    return diagnostics.report(code::kMissedExpectation, where, miss_, lacks_value_ ? hint() : "");
  const bool is_of_values = expectation.type == EventExpectation::Type::value;
  for (std::size_t index = 0; index < subjects_.size() && !is_of_values; ++index) {
    if (!subjects_[index].was_there || subjects_[index].has_emitted) continue;
    return diagnostics.report(
        code::kMissedExpectation, where,
        fmt::format("{} never emits {}", in_quotes(expectation.subjects[index].id),
                    in_quotes(expectation.name)),
        hint());
  }
  if (std::ranges::none_of(subjects_, &SubjectState::was_there)) {
    diagnostics.report(
        code::kEmptyExpectation, where,
        is_of_values ? fmt::format("nothing that it names has the value {} in its range of ticks",
                                   in_quotes(expectation.name))
                     : "nothing that it names is there in its range of ticks",
        hint());
  } else if (is_of_values && model_->recording && expectation.to != limits::kTicks &&
             expectation.to > model_->recording->last_tick) {
    diagnostics.report(code::kEmptyExpectation, where,
                       fmt::format("the recording ends at tick {}, and the check at tick {}",
                                   model_->recording->last_tick, expectation.to));
  }
}

}  // namespace sortie::scene
