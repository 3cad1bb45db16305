# A game's build, written against the first release. It uses every target and function of the package.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)
find_package(sortie 0.1 REQUIRED COMPONENTS library)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE sortie::library)

sortie_add_output(trace RUN sim INPUT ../game/scenes/coaster.json OUTPUT coaster.csv ARGS --ticks 3)
sortie_add_tiles(level INPUT ../game/levels/drawn.txt OUTPUT level.json
                 TILESET ../game/tiles/terrain.json ARGS --quiet)

enable_testing()
set(game "${CMAKE_CURRENT_SOURCE_DIR}/../game")
sortie_add_suite(traces SUITE ../game/sortie.suite.json SHARDS 2 ARGS --filter "sim *")
add_test(NAME trace COMMAND sortie::sortie diff "${game}/tracks/coaster.csv" coaster.csv --abs 0.01)
add_test(NAME level COMMAND sortie::sortie tiles build level.json --layout standard --check)
add_test(NAME library COMMAND consumer "${CMAKE_CURRENT_SOURCE_DIR}/scene.json")
