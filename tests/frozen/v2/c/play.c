/* A game's use of <sortie/sortie.h>, through every function in it.
 *
 *   play FILE...   prints the hash that each file ends on
 *   play           checks the other calls, on files in its own archive
 */
#include <inttypes.h>
#include <sortie/sortie.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition) != 0, __LINE__)

static void check(int holds, int line) {
  if (holds) return;
  fprintf(stderr, "line %d does not hold. The last error: %s\n", line, sortie_error());
  exit(1);
}

static const char* const archive[][2] = {
    {"scene.json",
     "{\"ticks\": 5, \"tick_rate\": 10, \"agents\": [{\"id\": \"guard\", \"radius\": 7,"
     " \"values\": {\"hp\": 9}, \"state\": \"calm\", "
     " \"transitions\": [{\"to\": \"hurt\", \"when\": {\"value\": \"hp\", \"below\": 5}}]}]}"},
    {"stage.json",
     "{\"kind\": \"stage\", \"include\": \"tables/*.json\","
     " \"queue\": [{\"tick\": 0, \"type\": \"spawn\", \"entryId\": \"boss\", \"enemyId\": 4,"
     " \"x\": 192, \"y\": 100}, {\"tick\": 0, \"type\": \"arm\", \"entryId\": \"boss\", \"gunId\": "
     "1}]}"},
    {"tables", "rows.json\n"},
    {"tables/rows.json",
     "{\"bullets\": [{\"bulletId\": 6, \"radius\": 3, \"shape\": \"ring\", \"color\": "
     "\"#102030\"}],"
     " \"enemies\": [{\"enemyId\": 4, \"durability\": 50}], \"guns\": [{\"gunId\": 1,"
     " \"bulletId\": 6, \"bulletSpeedDefault\": 2, \"shotTimeInterval\": 100}]}"},
    {"tiles.json", "{\"terrains\": [{\"layout\": \"standard\", \"solid\": \"2,3\"}]}"}};

static int look_up(void* user, const char* path, const void** bytes, size_t* size) {
  size_t i;
  ++*(int*)user;
  for (i = 0; i < sizeof archive / sizeof archive[0]; ++i) {
    if (strcmp(path, archive[i][0]) != 0) continue;
    *bytes = archive[i][1];
    *size = strlen(archive[i][1]);
    return 0;
  }
  return 1;
}

static void check_scene(const sortie_options* options) {
  const sortie_pose pose = {1, 2, 30, 0, 0};
  sortie_world* world = sortie_open("scene.json", options);
  const sortie_id guard = sortie_find(world, "guard");
  const sortie_agent* agent;
  sortie_id second;
  CHECK(sortie_move(world, guard, &pose) == SORTIE_OK);
  CHECK(sortie_set_value(world, guard, "hp", 1) == SORTIE_OK);
  CHECK(sortie_set_value(world, guard, "mp", 1) == SORTIE_NOT_FOUND);
  CHECK(sortie_hold_fire(world, 1) == SORTIE_BAD_ARGUMENT);
  CHECK(sortie_step(world) == SORTIE_OK);
  agent = sortie_get_agent(world, guard);
  CHECK(agent->pose.x == 4 && agent->pose.y == 2 && agent->pose.velocity_x == 30);
  CHECK(strcmp(agent->state, "hurt") == 0 && sortie_get_kind(world, agent->kind)->radius == 7);
  CHECK(sortie_get_event(world, 0)->type == SORTIE_EVENT_STATE_CHANGED);
  second = sortie_spawn(world, "guard", &pose);
  CHECK(sortie_remove(world, guard) == SORTIE_OK);
  CHECK(sortie_remove(world, guard) == SORTIE_NOT_FOUND);
  CHECK(sortie_get_agents(world)->count == 1 && sortie_get_agents(world)->id[0] == second);
  sortie_close(world);
  CHECK(sortie_step(world) == SORTIE_BAD_HANDLE);
}

static void check_stage(const sortie_options* options) {
  sortie_world* world = sortie_open("stage.json", options);
  sortie_world* copy;
  const sortie_columns* bullets;
  const sortie_kind* kind;
  const sortie_info* info;
  CHECK(sortie_steer_player(world, -1, 0, 1) == SORTIE_OK && sortie_step(world) == SORTIE_OK);
  CHECK(sortie_get_agent(world, sortie_get_info(world)->player)->pose.x == 190);
  CHECK(sortie_get_agent(world, sortie_find(world, "boss"))->durability == 50);
  bullets = sortie_get_bullets(world);
  CHECK(bullets->count == 1 && bullets->x[0] == 192 && bullets->y[0] == 100);
  CHECK(bullets->rotation[0] == 90 && bullets->harmless[0] == 0 && bullets->id == NULL);
  kind = sortie_get_kind(world, bullets->kind[0]);
  CHECK(kind->role == SORTIE_ROLE_BULLET && kind->shape == SORTIE_SHAPE_RING);
  CHECK(kind->table_id == 6 && kind->color == 0x102030 && kind->length == 0);
  copy = sortie_copy(world);
  CHECK(sortie_move_player(copy, 192, 102) == SORTIE_OK && sortie_step(copy) == SORTIE_OK);
  info = sortie_get_info(copy);
  CHECK(info->tick == 2 && info->hits == 1 && info->field_width == 384 && info->event_count == 1);
  CHECK(sortie_get_event(copy, 0)->type == SORTIE_EVENT_HIT);
  CHECK(sortie_get_event(copy, 0)->y == 102 && sortie_get_event(copy, 0)->amount == 1);
  CHECK(sortie_get_info(world)->hits == 0);
  sortie_close(copy);
  sortie_close(world);
}

static void check_tiles(const sortie_options* options) {
  sortie_autotiler* autotiler = sortie_autotiler_open("tiles.json", 0, options);
  const sortie_tile_changes* changes = sortie_autotiler_place(autotiler, 0, 0);
  int solid = 0;
  CHECK(changes != NULL && changes->count == 4 && changes->x[0] == 1 && changes->y[0] == 1);
  CHECK(changes->atlas_x[0] == 3 && changes->atlas_y[0] == 3 && changes->alternative[0] == 0);
  CHECK(sortie_autotiler_erase(autotiler, 0, 0)->atlas_x[3] == -1);
  CHECK(sortie_autotiler_get_terrain(autotiler)->offset == -0.5);
  CHECK(sortie_autotiler_test_solid(autotiler, -1, 2, 3, &solid) == SORTIE_OK && solid == 1);
  sortie_autotiler_close(autotiler);
}

int main(int argc, char** argv) {
  sortie_options options;
  int calls = 0;
  int i;
  for (i = 1; i < argc; ++i) {
    sortie_world* world = sortie_open(argv[i], NULL);
    CHECK(world != NULL);
    while (sortie_get_info(world)->tick < sortie_get_info(world)->last_tick) {
      CHECK(sortie_step(world) == SORTIE_OK);
    }
    printf("%016" PRIx64 "\n", sortie_hash(world));
    sortie_close(world);
  }
  if (argc > 1) return 0;

  memset(&options, 0, sizeof options);
  options.size = sizeof options;
  options.read = options.list = look_up;
  options.user = &calls;
  check_scene(&options);
  check_stage(&options);
  check_tiles(&options);
  CHECK(calls > 0);
  return 0;
}
