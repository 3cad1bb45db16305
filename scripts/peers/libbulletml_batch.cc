// libbulletml_batch TICKS FILE...: plays each file with the libbulletml driver named by ORACLE, at
// rank 1, in one process. It is a .cc file because bench_bulletml.py builds it, and CMake does not.
#define main unused_main
#include ORACLE
#undef main

int main(int argc, char** argv) {
  std::size_t steps = 0;
  for (int file = 2; file < argc; ++file) {
    BulletMLParserTinyXML pattern(argv[file]);
    pattern.build();
    World world{Pcg32(0), 1};
    Bullet& emitter = world.add({192, 96}, 180, 0);
    emitter.script =
        std::make_unique<Script>(static_cast<BulletMLParser*>(&pattern), world, emitter);
    for (const int ticks = std::stoi(argv[1]); world.frame < ticks;) steps += step(world);
  }
  std::printf("%zu\n", steps);
}
