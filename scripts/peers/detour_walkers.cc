// Takes walkers to their own goals through a tile level, with Recast's mesh and Detour's paths.
//   detour_walkers LEVEL TRIPS TICKS
// LEVEL has a "#" for each solid tile, and TRIPS a line "x y goal_x goal_y" for each walker, in
// pixels. Prints how many walkers have a whole path, and how far all have gone.
//
// It has every advantage: the coarsest voxels that leave the same gaps open, the quickest way to
// cut regions, no detail mesh, and walkers that keep to their paths with no test of walls.
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <array>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

namespace {

constexpr int kVoxelsInTile = 3;
constexpr float kVoxel = 16.0F / kVoxelsInTile;  ///< In pixels, and about a walker's radius of 6.
constexpr float kStride = 2;                     ///< Pixels in a tick.

using Point = std::array<float, 3>;

struct Walker {
  Point at{}, goal{};
  std::vector<Point> path;
  std::size_t next = 0;

  /// Returns how far it went.
  float step() {
    float left = kStride;
    for (; next < path.size(); at = path[next++]) {
      const float distance = dtVdist2D(at.data(), path[next].data());
      if (distance > left) {
        dtVlerp(at.data(), at.data(), path[next].data(), left / distance);
        return kStride;
      }
      left -= distance;
    }
    return kStride - left;
  }
};

bool build_mesh(const std::vector<std::string>& rows, dtNavMesh& mesh) {
  const int width = static_cast<int>(rows[0].size()) * kVoxelsInTile;
  const int height = static_cast<int>(rows.size()) * kVoxelsInTile;
  const Point min{0, 0, 0}, max{width * kVoxel, 8, height * kVoxel};
  rcContext context(false);
  rcHeightfield field;
  rcCreateHeightfield(&context, field, width, height, min.data(), max.data(), kVoxel, 1);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (rows[y / kVoxelsInTile][x / kVoxelsInTile] != '#')
        rcAddSpan(&context, field, x, y, 0, 1, RC_WALKABLE_AREA, 1);
    }
  }
  rcCompactHeightfield ground;
  rcContourSet contours;
  rcPolyMesh polygons;
  if (!rcBuildCompactHeightfield(&context, 3, 1, field, ground) ||
      !rcErodeWalkableArea(&context, 1, ground) ||
      !rcBuildRegionsMonotone(&context, ground, 0, 0, 0) ||
      !rcBuildContours(&context, ground, 1.3F, 0, contours) ||
      !rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons))
    return false;

  const std::vector<unsigned short> flags(polygons.npolys, 1);
  dtNavMeshCreateParams tile{};
  tile.verts = polygons.verts;
  tile.vertCount = polygons.nverts;
  tile.polys = polygons.polys;
  tile.polyAreas = polygons.areas;
  tile.polyFlags = flags.data();
  tile.polyCount = polygons.npolys;
  tile.nvp = polygons.nvp;
  dtVcopy(tile.bmin, polygons.bmin);
  dtVcopy(tile.bmax, polygons.bmax);
  tile.cs = kVoxel;
  tile.ch = tile.walkableHeight = tile.walkableClimb = 1;
  tile.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  return dtCreateNavMeshData(&tile, &data, &size) &&
         dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

/// Returns whether the path reaches the goal.
bool find_path(const dtNavMeshQuery& query, Walker& walker) {
  constexpr int kMost = 2048;
  static std::array<dtPolyRef, kMost> corridor;
  static std::array<Point, kMost> corners;
  const dtQueryFilter filter;
  const Point reach{8, 8, 8};
  dtPolyRef first = 0, last = 0;
  Point from{}, to{};
  query.findNearestPoly(walker.at.data(), reach.data(), &filter, &first, from.data());
  query.findNearestPoly(walker.goal.data(), reach.data(), &filter, &last, to.data());
  int length = 0, count = 0;
  query.findPath(first, last, from.data(), to.data(), &filter, corridor.data(), &length, kMost);
  if (length == 0) return false;
  query.findStraightPath(from.data(), to.data(), corridor.data(), length, corners[0].data(),
                         nullptr, nullptr, &count, kMost);
  walker.path.assign(corners.begin(), corners.begin() + count);
  return corridor[length - 1] == last;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::ifstream level(argv[1]), trips(argv[2]);
  std::vector<std::string> rows;
  for (std::string row; level >> row;) rows.push_back(row);
  std::vector<Walker> walkers;
  for (float x, y, to_x, to_y; trips >> x >> y >> to_x >> to_y;)
    walkers.push_back({{x, 1, y}, {to_x, 1, to_y}, {}});

  dtNavMesh mesh;
  dtNavMeshQuery query;
  if (!build_mesh(rows, mesh) || dtStatusFailed(query.init(&mesh, 65535))) return 1;
  int whole = 0;
  for (Walker& walker : walkers) whole += find_path(query, walker) ? 1 : 0;
  double gone = 0;
  for (int ticks = std::stoi(argv[3]); ticks > 0; --ticks) {
    for (Walker& walker : walkers) gone += walker.step();
  }
  std::printf("%d %g\n", whole, gone);
}
