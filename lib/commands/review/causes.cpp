#include "commands/review/causes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace sortie::review {
namespace {

constexpr std::size_t kMostFigures = 6;

/// One case's figures are all sampled or all exact, and sampled ones give way to exact ones.
void merge_figures(std::vector<FigureChange>& all, std::span<const FigureChange> more) {
  const bool is_exact = !more.front().is_sampled;
  if (!all.empty() && all.front().is_sampled == is_exact) {
    if (!is_exact) return;
    all.clear();
  }
  for (const FigureChange& figure : more) {
    if (all.size() < kMostFigures && std::ranges::count(all, figure.name, &FigureChange::name) == 0)
      all.push_back(figure);
  }
}

class Grouping {
 public:
  void add_to(const Mover& first, const ReviewedCase& one) {
    const auto [place, is_new] = by_first_mover_.emplace(first.key(), causes.size());
    if (is_new) causes.push_back({{first}});
    add(place->second, one);
  }

  /// False if no cause so far has a mover among these.
  bool add_to_any_of(std::span<const std::string> keys, const ReviewedCase& one) {
    std::size_t first = causes.size();
    for (const std::string& key : keys) {
      if (const auto found = by_first_mover_.find(key); found != by_first_mover_.end())
        first = std::min(first, found->second);
    }
    if (first < causes.size()) add(first, one);
    return first < causes.size();
  }

  std::vector<Cause> causes;

 private:
  void add(std::size_t index, const ReviewedCase& one) {
    Cause& cause = causes[index];
    const Review& review = *one.review;
    cause.cases.push_back(one.index);
    if (cause.png == nullptr && !review.png.empty()) cause.png = &review.png;
    for (const Mover& mover : review.movers) {
      const auto is_same = [&](const Mover& each) {
        return each.line == mover.line && each.key() == mover.key();
      };
      if (std::ranges::none_of(cause.movers, is_same)) cause.movers.push_back(mover);
    }
    if (review.figures.empty()) return;
    if (std::ranges::count(cause.figures, one.input, &Cause::Figures::input) == 0)
      cause.figures.push_back({one.input});
    merge_figures(std::ranges::find(cause.figures, one.input, &Cause::Figures::input)->changes,
                  review.figures);
  }

  std::map<std::string, std::size_t> by_first_mover_;
};

}  // namespace

std::vector<Cause> causes_of(std::span<const ReviewedCase> cases) {
  Grouping grouping;
  // Only a trace knows when each thing moved, so traces lead and the other cases follow them.
  const auto is_timed = [](const ReviewedCase& one) { return one.review->is_in_order; };
  for (const ReviewedCase& one : cases) {
    if (is_timed(one)) grouping.add_to(one.review->movers.front(), one);
  }
  for (const ReviewedCase& one : cases) {
    if (is_timed(one) || one.review->movers.empty()) continue;
    std::vector<std::string> keys;
    for (const Mover& mover : one.review->movers) keys.push_back(mover.key());
    if (!grouping.add_to_any_of(keys, one)) grouping.add_to(one.review->movers.front(), one);
  }
  for (const ReviewedCase& one : cases) {
    if (one.review->movers.empty() && !grouping.add_to_any_of(one.review->suspects, one))
      grouping.add_to({"the run", one.file}, one);
  }
  for (Cause& cause : grouping.causes) std::ranges::sort(cause.cases);
  std::ranges::stable_sort(grouping.causes, std::greater{},
                           [](const Cause& cause) { return cause.cases.size(); });
  return std::move(grouping.causes);
}

std::string mover_text(const Mover& mover) {
  return mover.detail.empty() ? mover.name : mover.name + " " + mover.detail;
}

std::string figure_name(const FigureChange& figure) {
  return figure.is_sampled ? figure.name + " (sampled)" : figure.name;
}

std::string figures_text(std::span<const FigureChange> figures) {
  std::string text;
  for (const FigureChange& figure : figures) {
    text += fmt::format("{}{} {} -> {}", text.empty() ? "" : ", ", figure_name(figure),
                        figure.old_value, figure.new_value);
  }
  return text;
}

}  // namespace sortie::review
