#include "commands/review/source_index.hpp"

#include <fmt/core.h>

#include "trace/stage/names.hpp"

namespace sortie::review {

std::string_view id_stem(std::string_view id) {
  return id.substr(0, id.find_last_not_of("0123456789") + 1);
}

Cast::Cast(std::unique_ptr<Playback> playback, const Files& files, std::string input)
    : playback_(std::move(playback)), files_(files), input_(std::move(input)) {
  if (playback_) makers_ = playback_->makers();
  for (std::size_t index = 0; index < makers_.size(); ++index)
    (makers_[index].is_numbered ? numbered_ : singles_).emplace(makers_[index].id, index);
}

const Maker* Cast::maker_of(std::string_view id) const {
  if (const auto single = singles_.find(id); single != singles_.end())
    return &makers_[single->second];
  // A block's own id may end in digits.
  for (std::size_t size = id.size(); size-- > id_stem(id).size();) {
    if (const auto many = numbered_.find(id.substr(0, size)); many != numbered_.end())
      return &makers_[many->second];
  }
  return nullptr;
}

const Maker* Cast::exact_maker_of(std::string_view id, std::int64_t tick) {
  const Maker* first = maker_of(id);
  if (first == nullptr) return nullptr;
  const Maker* end = first;
  while (end != makers_.data() + makers_.size() && end->id == first->id) ++end;
  if (end - first == 1 || tick > playback_->last_tick()) return first;
  while (playback_->tick() < tick) playback_->step();
  const Frame frame = playback_->frame({});
  for (std::size_t row = 0; row < frame.size(); ++row) {
    if (frame.id(row) != id) continue;
    for (const Maker& gun : std::span(first, end)) {
      if (gun.look == frame.look[row]) return &gun;
    }
  }
  return first;
}

bool Cast::is_bullet(std::string_view id) const {
  if (!playback_ || !setting()->has_bullets) return false;
  const Maker* maker = maker_of(id);
  // The golden may have the bullets of a gun that has since been taken away.
  return maker != nullptr ? maker->is_numbered : id_stem(id).ends_with('/');
}

Mover Cast::mover_of(const Maker& maker) const {
  const Span row = files_.span_at(maker.where);
  if (row.source == nullptr) return {maker.name, input_};
  return {maker.name, row.source->name(), row.source->position(row.begin).line};
}

std::string Cast::since(std::int64_t tick) const {
  std::string verse;
  for (const Verse& each : playback_ ? std::span(setting()->verses) : std::span<const Verse>()) {
    if (each.tick < tick) verse = " in " + stage::verse_name(each);
  }
  return fmt::format("from tick {}{}", tick, verse);
}

}  // namespace sortie::review
