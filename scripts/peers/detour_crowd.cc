// Steps a crowd on open ground with DetourCrowd, at the quickest avoidance that its demo offers.
//   detour_crowd TRIPS TICKS
// TRIPS has a line "x y goal_x goal_y" for each agent, in pixels. Prints the seconds spent in
// `dtCrowd::update`, and how far the agents have come towards their goals on average.
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

namespace {

constexpr float kPixels = 16;  ///< In a metre, which Detour's constants are made for.
constexpr float kRadius = 8 / kPixels;
constexpr float kSpeed = 120 / kPixels;

struct Trip {
  std::array<float, 3> from{}, to{};
};

/// One square, 4 km a side.
bool lay_ground(dtNavMesh& mesh) {
  constexpr unsigned short kSide = 4000, kNoNeighbour = 0xffff;
  const unsigned short corners[] = {0, 0, 0, 0, 0, kSide, kSide, 0, kSide, kSide, 0, 0};
  const unsigned short polygon[] = {0,           1, 2, 3, kNoNeighbour, kNoNeighbour, kNoNeighbour,
                                    kNoNeighbour};
  const unsigned short flags = 1;
  const unsigned char area = 0;
  dtNavMeshCreateParams ground{};
  ground.verts = corners;
  ground.vertCount = ground.nvp = 4;
  ground.polys = polygon;
  ground.polyFlags = &flags;
  ground.polyAreas = &area;
  ground.polyCount = 1;
  dtVset(ground.bmin, -kSide / 2, 0, -kSide / 2);
  dtVset(ground.bmax, kSide / 2, 1, kSide / 2);
  ground.cs = ground.ch = ground.walkableHeight = ground.walkableClimb = 1;
  unsigned char* data = nullptr;
  int size = 0;
  return dtCreateNavMeshData(&ground, &data, &size) &&
         dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::ifstream file(argv[1]);
  std::vector<Trip> trips;
  for (float x, y, to_x, to_y; file >> x >> y >> to_x >> to_y;)
    trips.push_back({{x / kPixels, 0, y / kPixels}, {to_x / kPixels, 0, to_y / kPixels}});
  const int count = static_cast<int>(trips.size());

  dtNavMesh mesh;
  dtCrowd crowd;
  if (!lay_ground(mesh) || !crowd.init(count, kRadius, &mesh)) return 1;
  dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
  avoidance.velBias = 0.5F;
  avoidance.adaptiveDivs = 5;
  avoidance.adaptiveRings = 2;
  avoidance.adaptiveDepth = 1;
  avoidance.horizTime = 1;
  crowd.setObstacleAvoidanceParams(0, &avoidance);
  dtCrowdAgentParams agent{};
  agent.radius = kRadius;
  agent.height = 1;
  agent.maxSpeed = kSpeed;
  agent.maxAcceleration = kSpeed * 60;
  agent.collisionQueryRange = kRadius * 8;
  agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
  for (const Trip& trip : trips) crowd.addAgent(trip.from.data(), &agent);

  std::clock_t spent = 0;
  for (int ticks = std::stoi(argv[2]); ticks > 0; --ticks) {
    for (int i = 0; i < count; ++i) {
      float wish[3];
      dtVsub(wish, trips[i].to.data(), crowd.getAgent(i)->npos);
      dtVscale(wish, wish, kSpeed / dtVlen(wish));
      crowd.requestMoveVelocity(i, wish);
    }
    const std::clock_t start = std::clock();
    crowd.update(1.0F / 60, nullptr);
    spent += std::clock() - start;
  }
  double progress = 0;
  for (int i = 0; i < count; ++i) {
    const float* const goal = trips[i].to.data();
    progress += dtVdist(trips[i].from.data(), goal) - dtVdist(crowd.getAgent(i)->npos, goal);
  }
  std::printf("%g %g\n", static_cast<double>(spent) / CLOCKS_PER_SEC, progress * kPixels / count);
}
