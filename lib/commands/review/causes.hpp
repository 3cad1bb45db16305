#pragma once

#include <span>
#include <string>
#include <vector>

#include "commands/review/review.hpp"

namespace sortie::review {

/// The failures that one change explains.
struct Cause {
  std::vector<Mover> movers;       ///< At least one, and each row once.
  std::vector<std::size_t> cases;  ///< Indices into the reviews.

  struct Figures {
    std::string input;
    std::vector<FigureChange> changes;
  };
  std::vector<Figures> figures;  ///< For each file whose figures changed.
  const std::string* png = nullptr;
};

struct ReviewedCase {
  std::size_t index = 0;  ///< What `Cause::cases` knows it by.
  std::string input;      ///< Its file, and the gun if it plays one alone.
  std::string file;
  const Review* review = nullptr;
};

/// Puts failures together by who moved first. One that cannot tell joins the first cause that is
/// among its suspects, or else blames its own file. The cause of the most failures comes first.
std::vector<Cause> causes_of(std::span<const ReviewedCase> cases);

/// `gun 3 of "boss", from tick 60`.
std::string mover_text(const Mover& mover);

/// "peak 114 -> 142, fired 240 -> 300".
std::string figures_text(std::span<const FigureChange> figures);

/// Its name, and a word if it is sampled.
std::string figure_name(const FigureChange& figure);

}  // namespace sortie::review
