#pragma once

#include <map>
#include <memory>
#include <span>

#include "commands/review/review.hpp"
#include "formats/files/files.hpp"
#include "trace/run.hpp"

namespace sortie::review {

/// An id without the number that ends it.
std::string_view id_stem(std::string_view id);

/// Leads from the ids of a trace back to the rows that made them.
class SourceIndex {
 public:
  /// `run` is at tick 0, or null for a trace that sortie did not play. `input` is the case's.
  SourceIndex(std::unique_ptr<Run> run, const Files& files, std::string input);

  /// Null without a run.
  [[nodiscard]] const RunInfo* info() const { return run_ ? &run_->info() : nullptr; }
  [[nodiscard]] std::span<const SpawnSource> spawn_sources() const { return spawn_sources_; }

  /// Null if no row makes it. For the bullet of a child gun it gives the first of the family.
  [[nodiscard]] const SpawnSource* source_of(std::string_view id) const;
  /// The same, for a thing whose look tells which gun of a family fired it.
  [[nodiscard]] const SpawnSource* source_of(std::string_view id, std::uint32_t look) const;
  /// The same, but plays on to `tick` if it takes that to tell which gun of a family fired it.
  const SpawnSource* exact_source_of(std::string_view id, std::int64_t tick);

  /// For an id in the events, which may also be a gun's, such as `gun 3`.
  [[nodiscard]] const SpawnSource* source_of_values(std::string_view id) const;

  [[nodiscard]] bool is_bullet(std::string_view id) const;

  [[nodiscard]] Mover mover_of(const SpawnSource& spawn_source) const;

  /// "from tick 60", and the verse if there is one.
  [[nodiscard]] std::string since(std::int64_t tick) const;

 private:
  std::unique_ptr<Run> run_;
  const Files& files_;
  std::string input_;
  std::vector<SpawnSource> spawn_sources_;
  /// By `SpawnSource::id`: indices into `spawn_sources_`.
  std::map<std::string, std::size_t, std::less<>> singles_, numbered_;
};

}  // namespace sortie::review
