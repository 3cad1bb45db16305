#include "render/preview/inks.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace sortie::preview {
namespace {

Swatch swatch_of(const Look& look) {
  if (look.role == Role::agent) return Swatch::dart;
  if (look.role == Role::enemy || look.shape == BulletShape::ring) return Swatch::ring;
  return look.shape == BulletShape::needle ? Swatch::needle : Swatch::dot;
}

/// Things that look alike share an entry: "gun 1" and "gun 4" make "gun 1, 4".
void join_label(std::string& joined, std::string_view label) {
  if (joined == label) return;
  const std::size_t noun = label.find(' ') + 1;
  (joined += ", ") += label.substr(joined.starts_with(label.substr(0, noun)) ? noun : 0);
}

}  // namespace

Inks::Inks(const RunInfo& info)
    : info_(info), seen_(info.looks.size()), seen_states_(info.state_names.size()) {
  std::map<std::string_view, std::size_t> series;
  for (const Look& look : info.looks) {
    if (look.rgb) {
      colors_.push_back(canvas::rgb(*look.rgb));
    } else if (look.role == Role::agent || look.role == Role::bullet) {
      const std::size_t index = series.try_emplace(look.label, series.size()).first->second;
      colors_.push_back(theme::kSeries[index % theme::kSeries.size()]);
    } else {
      colors_.push_back(look.role == Role::enemy    ? theme::kEnemy
                        : look.role == Role::player ? theme::kPlayer
                                                    : theme::kShot);
    }
  }
}

void Inks::single_out(std::uint64_t key, std::string id) {
  single_keys_.push_back(key);
  singles_.push_back(
      {std::move(id), theme::kSeries[singles_.size() % theme::kSeries.size()], Swatch::dart});
}

Color Inks::of(const Frame& frame, std::size_t row) const {
  if (has_state(frame, row)) return state_color(frame.state[row]);
  const auto single = std::find(single_keys_.begin(), single_keys_.end(), frame.key[row]);
  return single == single_keys_.end() ? colors_[frame.look[row]]
                                      : singles_[single - single_keys_.begin()].color;
}

void Inks::see(const Frame& frame) {
  for (std::size_t row = 0; row < frame.size(); ++row) {
    if (has_state(frame, row)) {
      seen_states_[frame.state[row]] = true;
    } else {
      seen_[frame.look[row]] = true;
    }
  }
}

// From the other end of the series, so that they meet the agents' own colours last.
Color Inks::state_color(std::size_t state) {
  return theme::kSeries[theme::kSeries.size() - 1 - state % theme::kSeries.size()];
}

std::vector<Color> Inks::all() const {
  std::vector<Color> colors = colors_;
  for (std::size_t state = 0; state < seen_states_.size(); ++state)
    colors.push_back(state_color(state));
  return colors;
}

std::vector<LegendEntry> Inks::legend() const {
  std::vector<LegendEntry> entries = singles_.empty() ? legend_of_looks() : singles_;
  for (std::size_t state = 0; state < seen_states_.size(); ++state) {
    if (seen_states_[state])
      entries.push_back({info_.state_names[state], state_color(state), Swatch::line});
  }
  return entries;
}

std::vector<LegendEntry> Inks::legend_of_looks() const {
  std::vector<LegendEntry> entries;
  std::map<std::tuple<Swatch, int, int, int>, std::size_t> entry_of;
  // Bullets first: a legend that is cut short keeps what only colour tells apart. The player's
  // sight explains itself.
  for (const Role role : {Role::agent, Role::bullet, Role::enemy, Role::shot}) {
    for (std::size_t i = 0; i < colors_.size(); ++i) {
      const Look& look = info_.looks[i];
      if (look.role != role || !seen_[i]) continue;
      const Color color = colors_[i];
      const std::string label = role == Role::enemy && !look.rgb && !info_.shows_names ? "enemy"
                                : role == Role::shot ? "player's shot"
                                                     : look.label;
      const auto [place, is_new] =
          entry_of.try_emplace({swatch_of(look), color.r, color.g, color.b}, entries.size());
      if (is_new) entries.push_back({label, color, swatch_of(look)});
      join_label(entries[place->second].label, label);
    }
  }
  return entries;
}

}  // namespace sortie::preview
