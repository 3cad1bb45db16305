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
class Cast {
 public:
  /// `playback` is at tick 0, or null for a trace that sortie did not play. `input` is the case's.
  Cast(std::unique_ptr<Playback> playback, const Files& files, std::string input);

  /// Null without a playback.
  [[nodiscard]] const Setting* setting() const {
    return playback_ ? &playback_->setting() : nullptr;
  }
  [[nodiscard]] std::span<const Maker> makers() const { return makers_; }

  /// Null if no row makes it. For the bullet of a child gun it gives the first of the family.
  [[nodiscard]] const Maker* maker_of(std::string_view id) const;
  /// The same, but plays on to `tick` if it takes that to tell which gun of a family fired it.
  const Maker* exact_maker_of(std::string_view id, std::int64_t tick);

  [[nodiscard]] bool is_bullet(std::string_view id) const;

  [[nodiscard]] Mover mover_of(const Maker& maker) const;

  /// "from tick 60", and the verse if there is one.
  [[nodiscard]] std::string since(std::int64_t tick) const;

 private:
  std::unique_ptr<Playback> playback_;
  const Files& files_;
  std::string input_;
  std::vector<Maker> makers_;
  /// By `Maker::id`: indices into `makers_`.
  std::map<std::string, std::size_t, std::less<>> singles_, numbered_;
};

}  // namespace sortie::review
