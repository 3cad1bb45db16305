#include "commands/test/case_page.hpp"

#include <algorithm>

#include "commands/aside.hpp"
#include "commands/diff/positions.hpp"
#include "commands/page/draft.hpp"
#include "commands/page/size_limit.hpp"
#include "commands/record/project.hpp"

namespace sortie::suite {
namespace {

/// A game is not played again: its trace is all that there is.
std::optional<page::Subject> subject_of(const Case& test, const CaseRun& done, Context& context) {
  if (test.entry->run == CaseEntry::Run::record) {
    if (test.product != Product::trace) return {};
    const std::string scene = record::scene_to_play(test.input, context.files);
    return page::open_game_subject(
        spool_trace(std::make_unique<BytesReader>(done.output), scene, "node"), scene,
        static_cast<double>(record::open_game_project(scene, context.files).tick_rate), context);
  }
  return open_again(*done.job, context);
}

void list_saved_events(TraceReader events, EventSink& sink) {
  const std::array columns{events.require_column("event"), events.require_column("name"),
                           events.require_column("value")};
  while (events.next_tick()) {
    for (std::size_t row = 0; row < events.rows(); ++row) {
      const std::string_view type = events.cell(row, columns[0]);
      sink.take(events.tick(),
                {static_cast<Event::Type>(std::ranges::find(Event::kTypeNames, type) -
                                          Event::kTypeNames.begin()),
                 without_formula_guard(events.id(row)),
                 without_formula_guard(events.cell(row, columns[1])),
                 {without_formula_guard(events.cell(row, columns[2]))}});
    }
  }
}

/// Calls `visit(tick, id, expected place, actual place)` for each row of the trace that differs.
template <class Visit>
void each_different_row(const Case& test, const Differences& differences, Files& files,
                        Visit visit) {
  if (!differences.output || test.product != Product::trace) return;
  TraceReader expected = TraceInput{test.reference()}.open(files);
  TraceReader actual = TraceInput{"output", differences.output}.open(files);
  const Positions before(expected);
  const Positions after(actual);
  compare_traces(expected, actual, differences.tolerances, [&](auto want, auto got) {
    const TraceReader& trace = want ? expected : actual;
    visit(trace.tick(), without_formula_guard(trace.id(want ? *want : *got)), before.of(want),
          after.of(got));
  });
}

/// The whole run or, if that is too large, a part that starts a little before `tick`.
preview::TickRange ticks_to_show(const page::Subject& subject, std::int64_t tick,
                                 Progress& progress) {
  constexpr std::int64_t kRunUp = 60;
  const std::int64_t last = subject.run->last_tick();
  const std::int64_t fitting = page::last_fitting_tick(subject, {0, last}, progress);
  if (fitting >= std::min(last, tick + kRunUp)) return {0, fitting};
  const std::int64_t from = std::max<std::int64_t>(0, tick - kRunUp);
  return {from, page::last_fitting_tick(subject, {from, last}, progress)};
}

void write_case_page(const Case& test, const CaseRun& done, const Differences& differences,
                     Context& context, Verdict& verdict) {
  std::optional<page::Subject> subject = subject_of(test, done, context);
  if (!subject) return;
  std::optional<std::int64_t> first;
  if (!differences.events.empty()) first = differences.events.front().tick;
  each_different_row(test, differences, context.files, [&](std::int64_t tick, auto&&...) {
    first = std::min(tick, first.value_or(tick));
  });
  if (first) first = std::min(*first, subject->run->last_tick());

  const preview::TickRange range = ticks_to_show(*subject, first.value_or(0), context.progress);
  const bool is_game = subject->is_game;
  const auto annotate = [&](page::Draft& draft) {
    draft.title = test.label;
    draft.opening_tick = first;
    if (const RunOutputs* outputs = done.job->parts().outputs)
      draft.golden_every = outputs->trace.every;
    each_different_row(test, differences, context.files,
                       [&](auto... row) { draft.add_difference(row...); });
    if (is_game && !done.events.empty())
      list_saved_events(TraceInput{"events", done.events}.open(context.files), draft.event_sink());
    for (const EventMismatch& found : differences.events)
      draft.events.add(found.tick, "changed", found.id, {}, found.in_words());
  };
  verdict.page = page::page_of(
      std::move(*subject), {.picture = {.from = range.from, .to = range.to}, .annotate = annotate},
      context);
  verdict.first_different_tick = first;
}

}  // namespace

void add_case_page(const Case& test, const CaseRun& done, const Differences& differences,
                   const Files& files, Verdict& verdict) {
  Aside aside(files);  // The case's own run has reported any mistake, and its failure stands.
  attempt(aside.diagnostics, [&] {
    write_case_page(test, done, differences, aside.context, verdict);
    return Outcome::yes;
  });
}

}  // namespace sortie::suite
