#include "commands/test/case_review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "commands/aside.hpp"
#include "commands/preview/level.hpp"
#include "commands/review/node_places.hpp"
#include "commands/review/summary_review.hpp"
#include "commands/review/trace_review.hpp"
#include "commands/tiles/jobs.hpp"
#include "formats/image/png.hpp"
#include "formats/source/text.hpp"

namespace sortie::suite {
namespace {

using review::Review;

Review review_level(const TilesBuildJob& job, Context& context, Illustrate illustrate) {
  const StaleLevel stale = job.find_stale(context, illustrate == Illustrate::yes);
  Review review{.is_in_order = !stale.layers.empty()};
  for (const auto& [where, cells] : stale.layers) {
    const Diagnostic place = diagnose(code::kCaseFailed, where, "");
    const level::Point first = cells.first.empty() ? level::Point() : cells.first.front().at;
    review.movers.push_back(
        {"layer " + in_quotes(cells.layer), place.file, place.position.line,
         fmt::format("is stale in {}, from ({}, {})",
                     counted(cells.missing + cells.extra + cells.different, "cell"), first.x,
                     first.y)});
  }
  if (stale.picture) review.png = canvas::encode_png(*stale.picture);
  return review;
}

/// Adds those whose values or events changed, so that whoever changed first comes first.
void add_event_movers(Review& review, const review::SourceIndex& sources,
                      std::span<const EventMismatch> events, const Case& test) {
  std::vector<review::Mover> movers;
  for (const EventMismatch& found : events) {
    const SpawnSource* source = sources.source_of_values(found.id);
    review::Mover mover = source != nullptr  ? sources.mover_of(*source)
                          : found.id.empty() ? review::Mover{"the run", test.input}
                                             : review::Mover{in_quotes(found.id), test.input};
    mover.detail = found.in_words();
    // A changed value may be why a thing moved in that tick, but a changed event follows from a
    // move.
    mover.order =
        3 * found.tick + (found.event == "value" && found.expected && found.actual ? -1 : 1);
    movers.push_back(std::move(mover));
  }
  if (movers.empty()) return;
  // Movers that have no tick, as a summary's, go last.
  for (review::Mover& mover : review.movers)
    mover.order = review.is_in_order ? mover.order : INT64_MAX;
  movers.insert(movers.end(), review.movers.begin(), review.movers.end());
  std::ranges::stable_sort(movers, {}, &review::Mover::order);
  review.movers.clear();
  std::set<std::string> named;
  for (review::Mover& mover : movers) {
    // An id that no row of a file makes is in quotes, and is one mover wherever it is placed.
    if (named.insert(mover.name.starts_with('"') ? mover.name : mover.key()).second)
      review.movers.push_back(std::move(mover));
  }
  review.is_in_order = true;
}

Review review_product(const Case& test, Job& job, const Differences& differences, Context& context,
                      Illustrate illustrate) {
  Files& files = context.files;
  std::optional<page::Subject> played = open_again(job, context);
  review::SourceIndex source_index(played ? std::move(played->run) : nullptr, files, test.input);
  Review review;
  const std::optional<std::string_view>& output = differences.output;
  if (output && test.product == Product::trace) {
    review = review_traces(files, source_index, {test.reference()}, {"output", output},
                           differences.tolerances, illustrate);
  } else if (output && test.product == Product::summary) {
    review = review_summaries(source_index, files.read_bytes(test.reference()).bytes(), *output);
  }
  // A hash or a summary cannot tell who moved, and then a changed event may be only an effect.
  const bool may_hide_cause = output && test.product != Product::trace &&
                              !differences.events.empty() &&
                              differences.events.front().event != "value";
  if (!may_hide_cause) add_event_movers(review, source_index, differences.events, test);
  // A node's line in its scene is more use than its line in the golden.
  if (test.entry->run == CaseEntry::Run::record)
    review::place_nodes(review.movers, test.input, files);
  if (!review.movers.empty()) return review;
  if (source_index.spawn_sources().size() == 1)
    review.movers.push_back(source_index.mover_of(source_index.spawn_sources().front()));
  for (const SpawnSource& spawn_source : source_index.spawn_sources())
    review.suspects.push_back(source_index.mover_of(spawn_source).key());
  return review;
}

}  // namespace

std::optional<page::Subject> open_again(Job& job, Context& context) {
  const JobParts parts = job.parts();
  if (parts.play == nullptr) return {};
  PlayOptions options = *parts.play;
  options.threads = 1;
  const Input input = read_playable(parts.input, options.kind, options.sets, context);
  if (is_level(input)) return {};
  return page::open_subject(input, options, context);
}

std::optional<Review> review_case(const Case& test, Job& job, const Differences& differences,
                                  const Files& files, Illustrate illustrate) {
  Aside aside(files);  // The case's own run has reported any mistake.
  std::optional<Review> review;
  attempt(aside.diagnostics, [&] {
    const auto* build = dynamic_cast<const TilesBuildJob*>(&job);
    review = build != nullptr ? review_level(*build, aside.context, illustrate)
                              : review_product(test, job, differences, aside.context, illustrate);
    return Outcome::yes;
  });
  return review;
}

}  // namespace sortie::suite
