#include "render/preview/selection.hpp"

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "render/preview/modes/paths.hpp"
#include "render/preview/ticks.hpp"

namespace sortie::preview {
namespace {

class Selection final : public Run, RowIds {
 public:
  Selection(std::unique_ptr<Run> whole, std::vector<std::string> globs)
      : whole_(std::move(whole)), globs_(std::move(globs)) {
    select();
  }

  [[nodiscard]] const RunInfo& info() const override { return whole_->info(); }
  [[nodiscard]] std::int64_t tick() const override { return whole_->tick(); }
  [[nodiscard]] std::int64_t last_tick() const override { return whole_->last_tick(); }
  [[nodiscard]] Census census() const override { return census_; }
  [[nodiscard]] Summary summary() const override { return whole_->summary(); }
  void prepare_summary() override { whole_->prepare_summary(); }
  void judge(Diagnostics& diagnostics) const override { whole_->judge(diagnostics); }
  void list_events(EventSink& sink) override { whole_->list_events(sink); }
  [[nodiscard]] ValueInfo value_info() const override { return whole_->value_info(); }
  Frame frame(FrameParts /*parts*/) override { return columns_.view(tick(), *this); }

  void step() override {
    whole_->step();
    select();
  }
  [[nodiscard]] std::unique_ptr<Run> clone() const override {
    return std::make_unique<Selection>(whole_->clone(), globs_);
  }

 private:
  void append_id(std::size_t row, std::string& out) const override {
    frame_.ids->append_id(rows_[row], out);
  }

  void select() {
    frame_ = whole_->frame({.marks = true});
    // An id is spelt out once, when its thing is born.
    const std::span<const std::size_t> earlier = matcher_.match(frame_);
    for (std::size_t row = 0; row < earlier.size(); ++row) chosen_[row] = chosen_[earlier[row]];
    chosen_.resize(earlier.size());
    while (chosen_.size() < frame_.size()) {
      const std::string id = frame_.id(chosen_.size());
      chosen_.push_back(std::any_of(globs_.begin(), globs_.end(),
                                    [&](const auto& glob) { return matches_glob(glob, id); }));
    }
    rows_.clear();
    for (std::size_t row = 0; row < chosen_.size(); ++row) {
      if (chosen_[row]) rows_.push_back(row);
    }
    copy_rows();
  }

  void copy_rows() {
    columns_.resize(rows_.size());
    columns_.state.clear();
    census_ = {std::ssize(rows_)};
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const std::size_t row = rows_[i];
      columns_.key[i] = frame_.key[row];
      columns_.x[i] = frame_.x[row];
      columns_.y[i] = frame_.y[row];
      columns_.vx[i] = frame_.vx[row];
      columns_.vy[i] = frame_.vy[row];
      columns_.rotation[i] = frame_.rotation[row];
      columns_.look[i] = frame_.look[row];
      if (row < frame_.state.size()) columns_.state.push_back(frame_.state[row]);
      const Role role = info().looks[frame_.look[row]].role;
      census_.bullets += role == Role::bullet ? 1 : 0;
      census_.enemies += role == Role::enemy ? 1 : 0;
    }
    columns_.harmless.assign(frame_.harmless.begin(), frame_.harmless.end());
    // Marks other than the player's and tails belong to things that may have been left out.
    columns_.marks.clear();
    for (Mark mark : frame_.marks) {
      if (mark.type == Mark::Type::tail && chosen_[mark.row]) {
        mark.row = std::ranges::lower_bound(rows_, mark.row) - rows_.begin();
      } else if (mark.type != Mark::Type::player) {
        continue;
      }
      columns_.marks.push_back(mark);
    }
  }

  std::unique_ptr<Run> whole_;
  std::vector<std::string> globs_;
  Frame frame_;  ///< Of the whole run.
  RowMatcher matcher_;
  std::vector<bool> chosen_;  ///< For each row of `frame_`.
  std::vector<std::size_t> rows_;
  FrameColumns columns_;
  Census census_;
};

}  // namespace

std::unique_ptr<Run> select_ids(std::unique_ptr<Run> whole, const std::vector<std::string>& globs,
                                Progress& progress) {
  for (const std::string& glob : globs) {
    Selection scout(whole->clone(), {glob});
    while (scout.census().things == 0) {
      if (scout.tick() == scout.last_tick())
        fail_usage("--only " + in_quotes(glob) + " matches no id");
      advance_to(scout, scout.tick() + 1, progress);
    }
  }
  return std::make_unique<Selection>(std::move(whole), globs);
}

}  // namespace sortie::preview
