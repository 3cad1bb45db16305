#include "commands/review/source_index.hpp"

#include <fmt/core.h>

#include "trace/stage/names.hpp"

namespace sortie::review {

std::string_view id_stem(std::string_view id) {
  return id.substr(0, id.find_last_not_of("0123456789") + 1);
}

SourceIndex::SourceIndex(std::unique_ptr<Run> run, const Files& files, std::string input)
    : run_(std::move(run)), files_(files), input_(std::move(input)) {
  if (run_) spawn_sources_ = run_->spawn_sources();
  for (std::size_t index = 0; index < spawn_sources_.size(); ++index)
    (spawn_sources_[index].is_numbered ? numbered_ : singles_)
        .emplace(spawn_sources_[index].id, index);
}

const SpawnSource* SourceIndex::source_of(std::string_view id) const {
  if (const auto single = singles_.find(id); single != singles_.end())
    return &spawn_sources_[single->second];
  // A block's own id may end in digits.
  for (std::size_t size = id.size(); size-- > id_stem(id).size();) {
    if (const auto many = numbered_.find(id.substr(0, size)); many != numbered_.end())
      return &spawn_sources_[many->second];
  }
  return nullptr;
}

const SpawnSource* SourceIndex::source_of(std::string_view id, std::uint32_t look) const {
  const SpawnSource* first = source_of(id);
  if (first == nullptr) return nullptr;
  const SpawnSource* end = spawn_sources_.data() + spawn_sources_.size();
  for (const SpawnSource* gun = first; gun != end && gun->id == first->id; ++gun) {
    if (gun->look == look) return gun;
  }
  return first;
}

const SpawnSource* SourceIndex::exact_source_of(std::string_view id, std::int64_t tick) {
  const SpawnSource* first = source_of(id);
  if (first == nullptr || first == &spawn_sources_.back() || first[1].id != first->id ||
      tick > run_->last_tick())
    return first;
  while (run_->tick() < tick) run_->step();
  const Frame frame = run_->frame({});
  for (std::size_t row = 0; row < frame.size(); ++row) {
    if (frame.id(row) == id) return source_of(id, frame.look[row]);
  }
  return first;
}

const SpawnSource* SourceIndex::source_of_values(std::string_view id) const {
  if (!run_ || id.empty()) return nullptr;
  if (const SpawnSource* source = source_of(id); source != nullptr && !is_bullet(id)) return source;
  const std::vector<std::string> id_of_look = run_->value_info().id_of_look;
  for (const SpawnSource& source : spawn_sources_) {
    if (source.is_numbered && source.look < id_of_look.size() && id_of_look[source.look] == id)
      return &source;
  }
  return nullptr;
}

bool SourceIndex::is_bullet(std::string_view id) const {
  if (!run_ || !info()->has_bullets) return false;
  const SpawnSource* spawn_source = source_of(id);
  // The golden may have the bullets of a gun that has since been taken away.
  return spawn_source != nullptr ? spawn_source->is_numbered : id_stem(id).ends_with('/');
}

Mover SourceIndex::mover_of(const SpawnSource& spawn_source) const {
  const Span row = files_.span_at(spawn_source.where);
  if (row.source == nullptr) return {spawn_source.name, input_};
  return {spawn_source.name, row.source->name(), row.source->position(row.begin).line};
}

std::string SourceIndex::since(std::int64_t tick) const {
  std::string verse;
  for (const Verse& each : run_ ? std::span(info()->verses) : std::span<const Verse>()) {
    if (each.tick < tick) verse = " in " + stage::verse_name(each);
  }
  return fmt::format("from tick {}{}", tick, verse);
}

}  // namespace sortie::review
