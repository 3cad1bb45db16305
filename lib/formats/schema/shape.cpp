#include "formats/schema/shape.hpp"

#include <algorithm>
#include <set>

namespace sortie::schema {

std::vector<Applied> shapes_in_place(std::span<const Applied> starts,
                                     bool (*is_passed_over)(const Shape&)) {
  std::vector<Applied> found;
  std::set<std::pair<const Shape*, bool>> seen;
  std::vector<Applied> waiting(starts.rbegin(), starts.rend());
  while (!waiting.empty()) {
    const Applied next = waiting.back();
    waiting.pop_back();
    if (next.shape == nullptr || !seen.emplace(next.shape, next.always).second) continue;
    const Shape& shape = *next.shape;
    if (is_passed_over != nullptr && is_passed_over(shape)) continue;
    found.push_back(next);
    const auto first = std::ssize(waiting);
    waiting.push_back({shape.reference, next.always});
    for (const Shape* part : shape.all_of) waiting.push_back({part, next.always});
    for (const Shape* branch : shape.any_of) waiting.push_back({branch, false});
    for (const Shape* branch : shape.one_of) waiting.push_back({branch, false});
    waiting.push_back({shape.then, false});
    waiting.push_back({shape.otherwise, false});
    for (const Shape::Dependency& each : shape.dependencies) waiting.push_back({each.shape, false});
    std::reverse(waiting.begin() + first, waiting.end());
  }
  return found;
}

}  // namespace sortie::schema
