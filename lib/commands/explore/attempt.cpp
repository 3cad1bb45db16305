#include "commands/explore/attempt.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "commands/record/copy/cache_files.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"

namespace sortie::explore {
namespace {

/// In the order of `Feature::Kind`.
constexpr std::array<std::string_view, 9> kFeatureWords{
    "line", "scene", "signal", "gone", "button", "floor", "cell", "goal", "reached"};

/// Reads `X Y LEVEL`.
std::pair<Vec2d, std::string> place_in_level(std::string_view text) {
  const std::vector<std::string_view> words = split(text, ' ');
  if (words.size() < 3) return {};
  return {{parse_number(words[0]).value_or(0), parse_number(words[1]).value_or(0)},
          std::string(text.substr(words[0].size() + words[1].size() + 2))};
}

void extend_trail(std::vector<Trail>& trails, std::string_view text) {
  constexpr double kLongestStep = 200;  // Pixels. A longer one is a jump to somewhere else.
  auto [place, level] = place_in_level(text);
  if (trails.empty() || trails.back().level != level ||
      length(place - trails.back().points.back()) > kLongestStep)
    trails.push_back({std::move(level)});
  if (trails.back().points.empty() || trails.back().points.back() != place)
    trails.back().points.push_back(place);
}

/// Gives the last tick that the notes name.
std::int64_t read_scout_notes(std::string_view notes, Attempt& attempt) {
  std::int64_t tick = 0;
  for (const std::string_view line : split(notes.substr(0, notes.rfind('\n') + 1), '\n')) {
    const std::vector<std::string_view> cells = split(line, '\t');
    if (cells.size() < 3) continue;
    tick = std::max(tick, parse_integer(cells[0]).value_or(0));
    const std::string_view word = cells[1];
    if (const auto* kind = std::ranges::find(kFeatureWords, word); kind != kFeatureWords.end()) {
      attempt.features.emplace_back(
          tick,
          Feature{static_cast<Feature::Kind>(kind - kFeatureWords.begin()), std::string(cells[2])});
    } else if (word == "at") {
      extend_trail(attempt.trails, cells[2]);
    } else if (word == "player") {
      attempt.has_player |= cells[2].empty();
    } else if (word == "hang") {
      attempt.faults.push_back({GameFault::Kind::hang, tick + 1});
    } else if (word == "fall") {
      auto [place, level] = place_in_level(cells[2]);
      attempt.faults.push_back({GameFault::Kind::fall, tick, {}, std::move(level), place});
    }
  }
  return tick;
}

}  // namespace

std::vector<record::InputRow> Attempt::input_until(std::int64_t tick) const {
  return {input.begin(), std::ranges::upper_bound(input, tick, {}, &record::InputRow::tick)};
}

Arcade::Arcade(const record::GameProject& project, record::GameOptions options, int threads,
               Writer& notes)
    : project_(project), options_(std::move(options)), workers_(threads) {
  idle_.push_back(std::make_unique<record::Game>(project_, options_, notes));
}

void Arcade::for_each(std::size_t count,
                      const std::function<void(std::size_t, record::Game&)>& work) {
  workers_.for_each(count, [&](std::size_t index) {
    std::unique_lock lock(mutex_);
    if (idle_.empty())
      idle_.push_back(std::make_unique<record::Game>(project_, options_, repeated_notes_));
    std::unique_ptr<record::Game> game = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    work(index, *game);
    lock.lock();
    idle_.push_back(std::move(game));
  });
  // The process ends when the last game has gone.
  if (os::Uninterrupted::is_awaited()) fail_usage("the search was interrupted");
}

void play_attempt(Attempt& attempt, const Controls& controls, const std::string& reach,
                  record::Game& game) {
  using How = os::ChildEnd::How;
  constexpr std::int64_t kHangCost = 50'000;
  const record::Playthrough played =
      game.play({.scene = attempt.scene,
                 .ticks = attempt.ticks,
                 .groups = {"sortie follows no node"},
                 .input = attempt.input,
                 .has_probes = true,
                 .scout = json_line({{"from", attempt.from},
                                     {"seed", attempt.seed},
                                     {"words", controls.words},
                                     {"keys", controls.keys},
                                     {"uses_mouse", controls.uses_mouse},
                                     {"takes_any_key", controls.takes_any_key},
                                     {"reach", reach}})});
  attempt.input.insert(attempt.input.end(), played.report.captured.begin(),
                       played.report.captured.end());
  const std::int64_t last_noted =
      read_scout_notes(record::read_start(game.scratch() + "/scout"), attempt);
  const bool has_hung =
      !attempt.faults.empty() && attempt.faults.back().kind == GameFault::Kind::hang;

  // How far a game gets after an error depends on how soon it was stopped, so none of that counts.
  const record::EngineMessage* failure = played.run.failure();
  const std::int64_t asked = attempt.ticks;
  attempt.ticks = failure != nullptr     ? failure->tick - 1
                  : played.take.is_whole ? played.take.ticks - 1
                                         : std::max(played.take.ticks - 2, last_noted - 1);
  std::erase_if(attempt.features, [&](const auto& each) { return each.first > attempt.ticks; });
  if (failure != nullptr) {
    std::erase_if(attempt.faults,
                  [&](const GameFault& fault) { return fault.tick > attempt.ticks; });
    attempt.trails.clear();
  }
  std::set<std::string_view> seen;
  for (const record::EngineMessage& error : played.run.errors) {
    // A game that quits leaves errors about what it did not free.
    if ((&error == failure || error.tick <= attempt.ticks) && seen.insert(error.text).second) {
      attempt.faults.push_back(
          {&error == failure ? GameFault::Kind::script_error : GameFault::Kind::engine_error,
           error.tick, error});
    }
    if (&error == failure) break;
  }
  const auto has_crashed = [](const record::Playthrough& each) {
    return each.run.failure() == nullptr && !each.take.is_whole && !each.report.refusal &&
           each.run.end.how == How::crashed;
  };
  // The machine may have killed the engine, so a crash counts only if the input alone repeats it.
  if (!has_hung && has_crashed(played) &&
      has_crashed(game.play({.scene = attempt.scene, .ticks = asked, .input = attempt.input}))) {
    attempt.faults.push_back({GameFault::Kind::crash, asked});
  }
  attempt.cost = kStartCost + std::max<std::int64_t>(attempt.ticks, 0) + (has_hung ? kHangCost : 0);
}

}  // namespace sortie::explore
