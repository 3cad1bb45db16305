#pragma once

#include <cstdint>
#include <memory>

#include "runtime/navigation/waypoint.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::scene {

/// An agent's progress along its way.
struct Wayfinding {
  static constexpr std::uint32_t kNoRoute = UINT32_MAX;

  Vec2 expected;                   ///< The agent's next position, if nothing turns it aside.
  std::uint32_t route = kNoRoute;  ///< `kNoRoute` while the target is in clear view.
  navigation::Waypoint waypoint = navigation::kGoal;
  std::uint32_t version = 0;  ///< `Flow::version` when `waypoint` was chosen.
  float left = 0;             ///< The length of the way to where `navigate` stops.
  bool has_no_way = false;    ///< To within reach of its target.
};

struct Routes;

/// A world's own `Routes`. They stand behind a pointer so that few files depend on the searches.
class OwnRoutes {
 public:
  OwnRoutes();
  OwnRoutes(const OwnRoutes& other);
  OwnRoutes(OwnRoutes&& other) noexcept;
  OwnRoutes& operator=(const OwnRoutes& other);
  OwnRoutes& operator=(OwnRoutes&& other) noexcept;
  ~OwnRoutes();

  /// Makes them at first need.
  Routes& get();

 private:
  std::unique_ptr<Routes> routes_;
};

}  // namespace sortie::scene
