#include "commands/explore/search.hpp"

#include <algorithm>
#include <cmath>

namespace sortie::explore {
namespace {

constexpr std::size_t kRoundSize = 8;
constexpr std::int64_t kNewTicks = 700;  ///< Made up in an attempt, beside half of those replayed.
constexpr std::int64_t kGlanceTicks = 150;   ///< To see whether a scene runs by itself.
constexpr std::int64_t kLongestWay = 7'200;  ///< No attempt starts from further in than this.

bool is_same_fault(const GameFault& a, const GameFault& b) {
  constexpr double kOneGap = 320;  // Pixels.
  if (a.kind != b.kind) return false;
  if (a.kind == GameFault::Kind::fall)
    return a.level == b.level && length(a.place - b.place) < kOneGap;
  if (!a.error.script.empty())
    return a.error.script == b.error.script && a.error.line == b.error.line;
  const auto without_digits = [](std::string text) {
    std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; });
    return text;
  };
  return without_digits(a.error.text) == without_digits(b.error.text);
}

}  // namespace

Search::Search(Arcade& arcade, const Controls& controls, std::string reach, std::uint64_t seed,
               std::int64_t effort, Progress& progress)
    : arcade_(arcade),
      controls_(controls),
      reach_(std::move(reach)),
      random_(seed),
      effort_(effort),
      progress_(progress) {}

void Search::replay(std::vector<Attempt> cases) {
  play_round(std::move(cases));
  for (const auto& [feature, foothold] : footholds_) guarded_.insert(feature);
  spent_ = 0;
}

void Search::run(const std::string& main_scene, std::span<const std::string> others) {
  levels_.insert(main_scene_ = main_scene);
  play_round({fresh_attempt(main_scene, kNewTicks), fresh_attempt(main_scene, kNewTicks)});
  if (attempts_.back().ticks < 0) return;

  std::vector<Attempt> round;
  const std::int64_t affordable = effort_ / 5 / (kStartCost + kGlanceTicks);
  for (const std::string& scene : others) {
    if (scene != main_scene && std::ssize(round) < affordable)
      round.push_back(fresh_attempt(scene, kGlanceTicks));
  }
  play_round(std::exchange(round, {}));

  while (!is_over()) {
    for (std::int64_t planned = spent_; round.size() < kRoundSize && planned < effort_;) {
      round.push_back(next_attempt());
      planned += kStartCost + round.back().ticks;
    }
    play_round(std::exchange(round, {}));
  }
}

bool Search::is_over() const {
  return spent_ >= effort_ || footholds_.contains({Feature::Kind::reached});
}

std::optional<std::pair<const Attempt*, std::int64_t>> Search::way_to(
    const Feature& feature) const {
  const auto found = footholds_.find(feature);
  if (found == footholds_.end()) return std::nullopt;
  return std::pair(found->second.attempt, found->second.tick);
}

Attempt Search::fresh_attempt(const std::string& scene, std::int64_t ticks) {
  return {.scene = scene, .from = 1, .ticks = ticks, .seed = random_.next()};
}

Attempt Search::next_attempt() {
  // Places and other features take turns, so that neither kind drowns the other.
  const bool wants_place = random_.next() % 2 == 0;
  const bool wants_main = random_.next() % 3 == 0;
  Foothold* chosen = nullptr;
  double total = 0;
  for (auto& [feature, foothold] : footholds_) {
    if (foothold.tick > kLongestWay || !levels_.contains(foothold.attempt->scene)) continue;
    const auto rarity = static_cast<double>((1 + foothold.starts) * foothold.visits);
    double weight = foothold.share / rarity / static_cast<double>(kStartCost + foothold.tick);
    if (feature.kind == Feature::Kind::floor) weight *= 8;
    if (feature.is_place() != wants_place) weight *= 1e-6;
    if (wants_main && foothold.attempt->scene != main_scene_) weight *= 1e-3;
    total += weight;
    if (static_cast<double>(random_.unit()) * total <= weight) chosen = &foothold;
  }
  if (chosen == nullptr) return fresh_attempt(main_scene_, kNewTicks);
  ++chosen->starts;
  // A foothold may lie just past the point of no return.
  const std::int64_t back = random_.next() % 4 == 0 ? random_.next() % 60 : 0;
  const std::int64_t tick = std::max<std::int64_t>(chosen->tick - back, 0);
  Attempt attempt = fresh_attempt(chosen->attempt->scene, tick + kNewTicks + tick / 2);
  attempt.input = chosen->attempt->input_until(tick);
  attempt.from = tick + 1;
  return attempt;
}

void Search::play_round(std::vector<Attempt> round) {
  arcade_.for_each(round.size(), [&](std::size_t index, record::Game& game) {
    if (!os::Uninterrupted::is_awaited()) play_attempt(round[index], controls_, reach_, game);
  });
  for (Attempt& attempt : round) take_in(attempts_.emplace_back(std::move(attempt)));
  progress_.update("thousands of ticks", std::min(spent_, effort_) / 1000, effort_ / 1000);
}

void Search::take_in(const Attempt& attempt) {
  spent_ += attempt.cost;
  if (attempt.has_player && attempt.ticks >= kGlanceTicks) levels_.insert(attempt.scene);
  // A part of a game that is played alone may fail for want of the rest, which is no fault.
  for (const GameFault& fault : attempt.faults) {
    if (attempt.scene == main_scene_ || (levels_.contains(attempt.scene) && fault.tick > 1))
      note_fault(fault, attempt);
  }
  std::map<std::int64_t, int> lines_at;
  for (const auto& [tick, feature] : attempt.features)
    lines_at[tick] += feature.kind == Feature::Kind::line ? 1 : 0;
  std::int64_t progress = 0;
  for (const auto& [tick, feature] : attempt.features) {
    progress += feature.kind == Feature::Kind::gone || feature.kind == Feature::Kind::scene ? 1 : 0;
    Foothold& foothold = footholds_[feature];
    if (tick >= attempt.from || foothold.visits == 0) ++foothold.visits;
    // Standing in a place with the key in hand is not the same as standing there without it.
    const bool has_more =
        feature.is_place() && progress > foothold.progress && tick < 2 * foothold.tick + kNewTicks;
    const bool is_sooner =
        tick < foothold.tick && (!feature.is_place() || progress >= foothold.progress);
    const bool is_stranded =
        foothold.attempt == nullptr ||
        (!levels_.contains(foothold.attempt->scene) && levels_.contains(attempt.scene));
    if (!is_stranded && (!levels_.contains(attempt.scene) || (!has_more && !is_sooner))) continue;
    foothold = {&attempt,
                tick,
                progress,
                feature.kind == Feature::Kind::line ? 1.0 / lines_at[tick] : 1,
                has_more ? 1 : foothold.visits,
                has_more ? 0 : foothold.starts};
  }
}

void Search::note_fault(const GameFault& fault, const Attempt& attempt) {
  const auto known = std::ranges::find_if(
      faults_, [&](const FoundFault& each) { return is_same_fault(each.fault, fault); });
  const auto rank = [&](const FoundFault& each) {
    return std::pair(each.attempt->scene != main_scene_, each.fault.tick);
  };
  if (const FoundFault found{fault, &attempt}; known == faults_.end()) {
    faults_.push_back(found);
  } else if (rank(found) < rank(*known)) {
    *known = found;
  }
}

}  // namespace sortie::explore
