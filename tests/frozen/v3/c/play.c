/* A shooter's use of <sortie/sortie.h>: bombs, weapons, walls, graze, practice, muzzles and art. */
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

/* In its second phase, the boss at (192, 100) fires straight down at 10 pixels a tick. */
static const char stage[] =
    "{\"kind\": \"stage\", \"player\": {\"grazeRadius\": 20},"
    " \"bullets\": [{\"bulletId\": 1, \"radius\": 3,"
    "   \"sprite\": {\"x\": 16, \"width\": 8, \"height\": 4, \"frames\": 3, \"frameTicks\": 2}}],"
    " \"enemies\": [{\"enemyId\": 1, \"durability\": 50, \"score\": 7}],"
    " \"guns\": [{\"gunId\": 1, \"bulletId\": 1, \"bulletSpeedDefault\": 10, \"shotTimeInterval\": "
    "10},"
    "   {\"gunId\": 2, \"bulletSpeedDefault\": 5, \"shotTimeInterval\": 99, \"bulletTailTicks\": "
    "2}],"
    " \"queue\": [{\"tick\": 0, \"type\": \"spawn\", \"entryId\": \"boss\", \"enemyId\": 1, \"x\": "
    "192, \"y\": 100},"
    "   {\"type\": \"phase\", \"entryId\": \"boss\", \"phaseId\": \"calm\", \"untilTicks\": 60, "
    "\"untilDurability\": 30},"
    "   {\"type\": \"phase\", \"entryId\": \"boss\", \"phaseId\": \"storm\", \"untilTicks\": 999},"
    "   {\"phaseId\": \"storm\", \"tick\": 0, \"type\": \"arm\", \"entryId\": \"boss\", \"gunId\": "
    "1}]}";

static int look_up(void* user, const char* path, const void** bytes, size_t* size) {
  (void)user;
  (void)path;
  *bytes = stage;
  *size = strlen(stage);
  return 0;
}

static sortie_world* open_at(const char* verse) {
  sortie_options options;
  memset(&options, 0, sizeof options);
  options.size = sizeof options;
  options.read = look_up;
  options.verse = verse;
  options.field_width = 500;
  options.field_height = 448;
  return sortie_open("stage.json", &options);
}

static void step(sortie_world* world, int ticks) {
  while (ticks-- > 0) CHECK(sortie_step(world) == SORTIE_OK);
}

static void check_bullets(void) {
  const sortie_zone circle = {192, 195, 0, 0, 1};
  const sortie_zone wall = {0, 250, 500, 1, 0};
  sortie_world* world = open_at("storm");
  const sortie_columns* bullets;
  const sortie_kind* kind;
  sortie_texel texels[2];
  size_t count = 0;
  CHECK(sortie_get_info(world)->tick == 60 && sortie_get_info(world)->field_width == 500);
  step(world, 11);
  CHECK(sortie_get_event(world, 0)->type == SORTIE_EVENT_FIRED);
  CHECK(strcmp(sortie_get_event(world, 0)->gun, "gun 1") == 0);
  bullets = sortie_get_bullets(world);
  CHECK(bullets->count == 2 && bullets->y[0] == 200 && bullets->age[0] == 10 &&
        bullets->age[1] == 0);
  kind = sortie_get_kind(world, bullets->kind[0]);
  CHECK(strcmp(kind->gun, "gun 1") == 0 && kind->sprite->x == 16 && kind->sprite->drawn_width == 8);
  CHECK(kind->sprite->frames == 3 && kind->sprite->frame_ticks == 2 && kind->sprite->turns == 1);
  CHECK(sortie_pack_bullets(world, texels, 2, &count) == SORTIE_OK && count == 2);
  CHECK(texels[0].y == 200 && texels[0].rotation == 90);
  CHECK(texels[0].look ==
        (float)(4 * (bullets->kind[0] + 10 * sortie_get_info(world)->kind_count)));
  CHECK(sortie_find_bullets(world, SORTIE_PLAYER_BULLETS, &circle, NULL)->count == 0);
  CHECK(sortie_find_bullets(world, SORTIE_ALL_BULLETS, &circle, "1")->bullet_id[0] ==
        bullets->bullet_id[0]);
  CHECK(sortie_remove_bullets(world, SORTIE_ENEMY_BULLETS, &circle, NULL)->y[0] == 200);
  CHECK(sortie_get_bullets(world)->count == 1);
  CHECK(sortie_set_walls(world, SORTIE_ENEMY_BULLETS, &wall, 1) == SORTIE_OK);
  step(world, 100);
  CHECK(sortie_get_info(world)->hits == 0 && sortie_get_info(world)->grazes == 0);
  CHECK(sortie_set_walls(world, SORTIE_ALL_BULLETS, NULL, 0) == SORTIE_OK);
  CHECK(sortie_remove_bullets(world, SORTIE_ALL_BULLETS, NULL, "gun 1")->count == 2);
  CHECK(sortie_make_safe(world, 45) == SORTIE_OK && sortie_set_graze_radius(world, 9) == SORTIE_OK);
  step(world, 44);
  CHECK(sortie_get_info(world)->hits == 0 && sortie_get_info(world)->grazes == 1);
  CHECK(sortie_get_info(world)->safe_ticks == 1 && sortie_get_info(world)->graze_radius == 9);
  step(world, 10);
  CHECK(sortie_get_info(world)->hits == 1);
  sortie_close(world);
}

static void check_enemies(void) {
  sortie_pose pose = {10, 20, 0, 0, 0};
  sortie_world* world = open_at("storm");
  const sortie_id boss = sortie_find(world, "boss");
  const sortie_id muzzle = sortie_arm(world, "2", &pose);
  const sortie_columns* tail;
  CHECK(sortie_get_agent(world, boss)->durability == 30);
  CHECK(sortie_damage(world, boss, 30) == SORTIE_OK && sortie_get_info(world)->score == 7);
  CHECK(sortie_damage(world, muzzle, 1) == SORTIE_BAD_ARGUMENT && sortie_find(world, "boss") == 0);
  step(world, 1);
  pose.y = 300;
  CHECK(sortie_move(world, muzzle, &pose) == SORTIE_OK);
  CHECK(sortie_set_trigger(world, muzzle, 0) == SORTIE_OK);
  step(world, 3);
  tail = sortie_get_tails(world);
  CHECK(tail->count == 3 && tail->x[0] == 15 && tail->x[2] == 25 && tail->y[2] == 20);
  step(world, 200);
  CHECK(sortie_get_bullets(world)->count == 0);
  sortie_close(world);
  CHECK(open_at("gale") == NULL && strstr(sortie_error(), "calm") != NULL);
}

int main(void) {
  check_bullets();
  check_enemies();
  return 0;
}
