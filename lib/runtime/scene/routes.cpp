#include "runtime/scene/routes.hpp"

#include "runtime/scene/wayfinding.hpp"

namespace sortie::scene {

OwnRoutes::OwnRoutes() = default;
OwnRoutes::~OwnRoutes() = default;
OwnRoutes::OwnRoutes(OwnRoutes&&) noexcept = default;
OwnRoutes& OwnRoutes::operator=(OwnRoutes&&) noexcept = default;

OwnRoutes::OwnRoutes(const OwnRoutes& other)
    : routes_(other.routes_ ? std::make_unique<Routes>(*other.routes_) : nullptr) {}

OwnRoutes& OwnRoutes::operator=(const OwnRoutes& other) { return *this = OwnRoutes(other); }

Routes& OwnRoutes::get() {
  if (!routes_) routes_ = std::make_unique<Routes>();
  return *routes_;
}

}  // namespace sortie::scene
