// Clipper's sweep slows down as the level grows wide. So it merges one small block of the plane at
// a time, and the edges where two blocks meet then cancel each other out.
#include "load/level/walls/merge.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <polyclipping/clipper.hpp>
#include <tuple>

#include "runtime/math/box.hpp"

namespace sortie::level {
namespace {

using ClipperLib::cInt;
using ClipperLib::IntPoint;
using ClipperLib::Path;

constexpr double kStepsAUnit = 1024;

/// Where an edge starts or ends, on the line that it lies along.
struct EdgeEnd {
  cInt run = 0;  ///< The line's direction is (run, rise), in lowest terms.
  cInt rise = 0;
  std::uint64_t line = 0;  ///< Tells apart lines of one direction.
  cInt x = 0;
  cInt y = 0;
  /// The change in the count of edges that go along the line, less those that go back.
  int change = 0;

  [[nodiscard]] auto key() const { return std::tie(run, rise, line, x, y); }
};

struct MergedEdge {
  IntPoint from;
  IntPoint to;
};

void add_edge_ends(IntPoint from, IntPoint to, std::vector<EdgeEnd>& ends) {
  const cInt divisor = std::gcd(to.X - from.X, to.Y - from.Y) *
                       (std::tie(from.X, from.Y) < std::tie(to.X, to.Y) ? 1 : -1);
  if (divisor == 0) return;
  const cInt run = (to.X - from.X) / divisor;
  const cInt rise = (to.Y - from.Y) / divisor;
  const std::uint64_t line =
      static_cast<std::uint64_t>(run) * from.Y - static_cast<std::uint64_t>(rise) * from.X;
  ends.push_back({run, rise, line, from.X, from.Y, 1});
  ends.push_back({run, rise, line, to.X, to.Y, -1});
}

std::vector<MergedEdge> edges_left(std::vector<EdgeEnd> ends) {
  std::sort(ends.begin(), ends.end(),
            [](const EdgeEnd& a, const EdgeEnd& b) { return a.key() < b.key(); });
  std::vector<MergedEdge> edges;
  IntPoint start;
  int along = 0;
  for (std::size_t i = 0; i < ends.size();) {
    const EdgeEnd& here = ends[i];
    int change = 0;
    for (; i < ends.size() && ends[i].key() == here.key(); ++i) change += ends[i].change;
    if (change == 0) continue;
    const IntPoint stop(here.x, here.y);
    edges.insert(edges.end(), std::abs(along),
                 along > 0 ? MergedEdge{start, stop} : MergedEdge{stop, start});
    along += change;
    start = stop;
  }
  return edges;
}

Vec2d from_steps(IntPoint point) {
  return Vec2d{static_cast<double>(point.X), static_cast<double>(point.Y)} / kStepsAUnit;
}

/// Drops the corners that rounding has left on a straight edge, and with them any hairline.
void straighten(Polygon& loop) {
  const auto is_needless = [](Vec2d before, Vec2d corner, Vec2d after) {
    return std::abs(cross(corner - before, after - corner)) <=
           2 / kStepsAUnit * std::max(length(corner - before), length(after - corner));
  };
  std::size_t kept = 0;
  for (const Vec2d corner : loop) {
    while (kept >= 2 && is_needless(loop[kept - 2], loop[kept - 1], corner)) --kept;
    loop[kept++] = corner;
  }
  std::size_t first = 0;
  while (kept - first >= 3) {
    if (is_needless(loop[kept - 2], loop[kept - 1], loop[first])) {
      --kept;
    } else if (is_needless(loop[kept - 1], loop[first], loop[first + 1])) {
      ++first;
    } else {
      break;
    }
  }
  loop = Polygon(loop.data() + first, loop.data() + kept);
}

/// As many edges leave each corner as reach it, so every walk comes back to its start.
std::vector<Polygon> loops_of(std::vector<MergedEdge> edges) {
  const auto by_start = [](const MergedEdge& a, const MergedEdge& b) {
    return std::tie(a.from.Y, a.from.X) < std::tie(b.from.Y, b.from.X);
  };
  std::stable_sort(edges.begin(), edges.end(), by_start);
  std::vector<bool> walked(edges.size());
  std::vector<Polygon> loops;
  for (std::size_t first = 0; first < edges.size(); ++first) {
    Polygon loop;
    for (std::size_t at = first; !walked[at];) {
      const MergedEdge edge = edges[at];
      walked[at] = true;
      loop.push_back(from_steps(edge.from));
      if (edge.to == edges[first].from) break;
      // Where two parts touch at a corner, the sharpest turn keeps them apart.
      double sharpest = -2;
      const Vec2d heading = from_steps(edge.to) - from_steps(edge.from);
      auto next = std::lower_bound(edges.begin(), edges.end(), MergedEdge{edge.to}, by_start);
      for (; next != edges.end() && next->from == edge.to; ++next) {
        const Vec2d onward = from_steps(next->to) - from_steps(next->from);
        const double turn = cross(heading, onward) / (length(heading) * length(onward));
        if (walked[next - edges.begin()] || turn <= sharpest) continue;
        sharpest = turn;
        at = next - edges.begin();
      }
    }
    straighten(loop);
    if (loop.size() >= 3) loops.push_back(std::move(loop));
  }
  return loops;
}

/// The union of polygons that overlap a lot. Merging halves first keeps Clipper from working out
/// crossings that end up inside the solid.
ClipperLib::Paths united(std::span<const Path> paths) {
  constexpr std::size_t kAtOnce = 8;
  ClipperLib::Clipper clipper;
  if (paths.size() <= kAtOnce) {
    for (const Path& path : paths) clipper.AddPath(path, ClipperLib::ptSubject, true);
  } else {
    clipper.AddPaths(united(paths.first(paths.size() / 2)), ClipperLib::ptSubject, true);
    clipper.AddPaths(united(paths.subspan(paths.size() / 2)), ClipperLib::ptSubject, true);
  }
  ClipperLib::Paths result;
  clipper.Execute(ClipperLib::ctUnion, result, ClipperLib::pftNonZero);
  return result;
}

class BlockMerger {
 public:
  explicit BlockMerger(const PolygonList& polygons) : polygons_(polygons) {}

  std::vector<Polygon> run() && {
    double largest = 1;
    for (std::uint32_t index = 0; index < polygons_.ends.size(); ++index)
      largest = std::max(largest, size_of(index));
    const double side = 8 * std::ceil(largest);
    std::map<std::pair<cInt, cInt>, std::vector<std::uint32_t>> blocks;
    for (std::uint32_t index = 0; index < polygons_.ends.size(); ++index) {
      const auto [min, max] = box_of(index);
      for (auto y = static_cast<cInt>(std::floor(min.y / side));
           static_cast<double>(y) * side < max.y; ++y) {
        for (auto x = static_cast<cInt>(std::floor(min.x / side));
             static_cast<double>(x) * side < max.x; ++x)
          blocks[{y, x}].push_back(index);
      }
    }
    const auto steps = static_cast<cInt>(side * kStepsAUnit);
    for (const auto& [place, members] : blocks)
      merge_block({place.second * steps, place.first * steps}, steps, members);
    return loops_of(edges_left(std::move(ends_)));
  }

 private:
  /// A block with more polygons than this is split, or merged by halves.
  static constexpr std::size_t kCrowded = 128;

  [[nodiscard]] std::span<const Vec2d> corners_of(std::uint32_t index) const {
    const std::size_t begin = index == 0 ? 0 : polygons_.ends[index - 1];
    return std::span(polygons_.corners).subspan(begin, polygons_.ends[index] - begin);
  }
  [[nodiscard]] Box2d box_of(std::uint32_t index) const {
    Box2d box{corners_of(index)[0], corners_of(index)[0]};
    for (const Vec2d corner : corners_of(index)) box = box.with(corner);
    return box;
  }
  [[nodiscard]] double size_of(std::uint32_t index) const {
    const auto [min, max] = box_of(index);
    return std::max(max.x - min.x, max.y - min.y);
  }

  /// One large polygon makes the blocks large, so a block is split until it suits most of its own.
  [[nodiscard]] bool should_split(cInt steps, std::span<const std::uint32_t> members) const {
    if (members.size() <= kCrowded || steps % 2 != 0) return false;
    const auto is_small = [&](std::uint32_t index) {
      return 16 * size_of(index) * kStepsAUnit <= static_cast<double>(steps);
    };
    return 2 * std::ranges::count_if(members, is_small) > std::ssize(members);
  }

  /// Whether the polygons' boxes cover the box round them all several times over.
  [[nodiscard]] bool are_piled_up(std::span<const std::uint32_t> members) const {
    const auto area = [](Box2d box) { return (box.max.x - box.min.x) * (box.max.y - box.min.y); };
    Box2d all = box_of(members[0]);
    double covered = 0;
    for (const std::uint32_t index : members) {
      const Box2d box = box_of(index);
      all = all.with(box);
      covered += area(box);
    }
    return covered > 4 * area(all);
  }

  void merge_block(IntPoint corner, cInt steps, std::span<const std::uint32_t> members) {
    if (members.empty()) return;
    if (!should_split(steps, members)) return clip_block(corner, steps, members);
    const cInt half = steps / 2;
    for (int quarter = 0; quarter < 4; ++quarter) {
      const IntPoint first(corner.X + quarter % 2 * half, corner.Y + quarter / 2 * half);
      const Box2d box{from_steps(first), from_steps({first.X + half, first.Y + half})};
      std::vector<std::uint32_t> inside;
      std::ranges::copy_if(members, std::back_inserter(inside),
                           [&](std::uint32_t index) { return box.overlaps(box_of(index)); });
      merge_block(first, half, inside);
    }
  }

  void clip_block(IntPoint corner, cInt steps, std::span<const std::uint32_t> members) {
    paths_.resize(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
      Path& path = paths_[i];
      path.clear();
      for (const Vec2d each : corners_of(members[i])) {
        path.emplace_back(static_cast<cInt>(std::floor(each.x * kStepsAUnit + 0.5)) - corner.X,
                          static_cast<cInt>(std::floor(each.y * kStepsAUnit + 0.5)) - corner.Y);
      }
      if (!ClipperLib::Orientation(path)) ClipperLib::ReversePath(path);
    }
    if (members.size() > 2 * kCrowded || are_piled_up(members)) paths_ = united(paths_);
    ClipperLib::Clipper clipper;
    clipper.AddPath({{0, 0}, {steps, 0}, {steps, steps}, {0, steps}}, ClipperLib::ptClip, true);
    clipper.AddPaths(paths_, ClipperLib::ptSubject, true);
    ClipperLib::Paths covered;
    clipper.Execute(ClipperLib::ctIntersection, covered, ClipperLib::pftNonZero);
    for (const Path& loop : covered) {
      const auto placed = [&](std::size_t i) {
        return IntPoint(loop[i].X + corner.X, loop[i].Y + corner.Y);
      };
      for (std::size_t i = 0; i < loop.size(); ++i)
        add_edge_ends(placed(i), placed((i + 1) % loop.size()), ends_);
    }
  }

  const PolygonList& polygons_;
  ClipperLib::Paths paths_;  ///< Scratch space for one block.
  std::vector<EdgeEnd> ends_;
};

}  // namespace

std::vector<Polygon> merged(const PolygonList& polygons) { return BlockMerger(polygons).run(); }

}  // namespace sortie::level
