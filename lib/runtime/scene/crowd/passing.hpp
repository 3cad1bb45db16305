#pragma once

#include <optional>
#include <vector>

#include "runtime/scene/step.hpp"

namespace sortie::scene {

/// Where a member of the crowd is going.
struct Destination {
  Vec2d place;
  Row row = kNone;       ///< The agent that it makes for.
  bool is_goal = false;  ///< The member finds its own way there, so any way round will do.
};

/// The goal of a member that finds its own way round walls, and for any other `point_ahead`.
Destination destination_of(const Step& step, std::uint32_t member);
/// A little way along the member's aim, short of any wall and of its goal.
Destination point_ahead(const Step& step, std::uint32_t member);

/// Whether `other` is what `member` has come for, or has come for the same and arrived. Such a one
/// is not to be gone round, nor asked to make room.
bool belongs_at(const Step& step, const Destination& destination, std::uint32_t member,
                std::uint32_t other);

/// Whether a member that is held up is in a jam. A queue, or a crowd that is still on the move,
/// sorts itself out sooner if nobody takes the right of way.
bool is_jammed(const Step& step, std::uint32_t member, const Destination& destination);

/// A way round those who stand still.
struct Passage {
  std::vector<Vec2d> way;
  double length = 0;
  double open_length = 0;  ///< As for `Manoeuvre`.
};

/// Nothing if those who cannot make room leave no way. It leads through those who can, where the
/// way round them is much longer.
std::optional<Passage> plan_passage(const Step& step, std::uint32_t member,
                                    const Destination& destination);

}  // namespace sortie::scene
