/* Plays sortie's scenes, stages, guns, BulletML and tile sets inside a game. C99, or any C++.
 *
 * Failure.  A function that fails returns a sortie_status above 0, a null pointer or the id 0, and
 *           sortie_error says why. None prints, aborts or throws, whatever handle it is given.
 * Memory.   What a sortie_get_ function returns is borrowed. It lasts until that world's next step,
 *           or the next call of the same function on it. Later releases may add fields at its end.
 * Threads.  One handle serves one thread at a time. Different handles are independent, copies too.
 * Units.    Text is UTF-8. Lengths are the file's. Angles are degrees, from +x towards +y.
 */
#ifndef SORTIE_SORTIE_H
#define SORTIE_SORTIE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SORTIE_BUILDING_LIBRARY)
#define SORTIE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SORTIE_API __attribute__((visibility("default")))
#else
#define SORTIE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using) */

enum sortie_status {
  SORTIE_OK = 0,
  SORTIE_BAD_HANDLE = 1,   /* Null, closed, or never opened. */
  SORTIE_BAD_ARGUMENT = 2, /* Null, out of range, or not for this kind of file. */
  SORTIE_NOT_FOUND = 3,    /* No such agent is alive, or it has no such value. */
  SORTIE_FAILED = 4        /* The run cannot go on. A world that has failed stays failed. */
};

/* This thread's last failure, worded as the command line words it. Never null. It lasts until the
 * thread's next failure. */
SORTIE_API const char* sortie_error(void);

/* ---- Opening ---- */

/* Gives what is at `path` in the game's own archive, and returns 0; or else returns 1. The bytes
 * must last until the next callback, or until the opening call returns. No callback comes later. */
typedef int (*sortie_read_fn)(void* user, const char* path, const void** bytes, size_t* size);

/* Zero is the default of every field: sortie_options options = {sizeof options}; */
typedef struct sortie_options {
  size_t size;   /* sizeof(sortie_options), so that later releases can add fields. */
  uint64_t seed; /* --seed, if has_seed. */
  double rank;   /* --rank, if has_rank. */
  int32_t has_seed;
  int32_t has_rank;
  const char* difficulty;       /* --difficulty */
  const char* gun;              /* --gun: one gun of a table or a stage, played alone. */
  const char* const* overrides; /* Each is a --set, "PATH=VALUE". */
  size_t override_count;
  int32_t threads;     /* For a scene, with the caller's: up to 1024, and 0 is 1. Same results. */
  int32_t skip_hash;   /* Steps are faster, and sortie_hash fails. */
  sortie_read_fn read; /* A file's bytes. Null reads the disk. */
  sortie_read_fn list; /* A folder's names, a line each, with "/" after a folder's. For globs. */
  void* user;          /* For those two. */
  /* A verse or a phase to start at. The stage is played up to it with no player, the phases before
   * it count as beaten, and the bullets are cleared. */
  const char* verse;
  double field_width, field_height; /* --field */
} sortie_options;

typedef struct sortie_world sortie_world;

/* Checks a file as `sortie sim` does, and gives its world at its start. `options` may be null. */
SORTIE_API sortie_world* sortie_open(const char* path, const sortie_options* options);
/* Another world in the same state, which goes on alone: a snapshot, for rollback. */
SORTIE_API sortie_world* sortie_copy(const sortie_world* world);
/* Null is ignored. */
SORTIE_API void sortie_close(sortie_world* world);

/* ---- Playing ---- */

/* Plays one tick. A world plays on past its file's last. */
SORTIE_API int sortie_step(sortie_world* world);
/* Of the run so far: the number that `sortie sim --hash` prints in hex. 0 on failure. */
SORTIE_API uint64_t sortie_hash(const sortie_world* world);

/* Names an agent: one of a scene's, or a stage's player or enemy. Never 0, and never used again. */
typedef uint64_t sortie_id;

typedef struct sortie_info {
  int64_t tick;
  int64_t last_tick;                                  /* The file's `ticks`. */
  double tick_rate;                                   /* Steps a second. */
  double field_x, field_y, field_width, field_height; /* All 0 for a scene with no bounds. */
  double pixels_per_unit;
  int32_t y_up;
  uint32_t kind_count;
  sortie_id player; /* 0 in a scene. */
  int64_t hits;     /* On the player, so far. */
  int64_t score;
  size_t event_count; /* Of the last step. */
  int64_t grazes;     /* So far. */
  double graze_radius;
  int64_t safe_ticks; /* What is left of sortie_make_safe. */
} sortie_info;

SORTIE_API const sortie_info* sortie_get_info(const sortie_world* world);

/* ---- What to draw ---- */

/* A row for each live thing. */
typedef struct sortie_columns {
  size_t count;
  const double *x, *y, *rotation;
  const uint32_t* kind;    /* For sortie_get_kind. */
  const sortie_id* id;     /* Null for bullets. */
  const uint8_t* harmless; /* 1 while a bullet gives its warning. Null for agents. */
  /* These two are null for agents. */
  const uint64_t* bullet_id; /* A bullet's for life. Never 0, and never used again. */
  const int32_t* age;        /* Steps since the one that fired it. */
} sortie_columns;

/* In order of birth. */
SORTIE_API const sortie_columns* sortie_get_agents(const sortie_world* world);
/* The player's and then the enemies', each in order of birth. */
SORTIE_API const sortie_columns* sortie_get_bullets(const sortie_world* world);
/* A row for each point of each curved laser, all of which hits. One laser's rows are together and
 * share a bullet_id. They run from the end of its tail to its head, with the age that it had there.
 */
SORTIE_API const sortie_columns* sortie_get_tails(const sortie_world* world);

/* A bullet as one texel of a float texture, for a shader to draw. */
typedef struct sortie_texel {
  float x, y, rotation;
  /* The whole number 4 * (kind + kind_count * age) + 2 * tail + harmless. The age starts again from
   * 0 before that passes 2^24. A tail's points come just before its head, each joined to the next.
   */
  float look;
} sortie_texel;

/* The fastest way to draw. Sets `*count` to the number of bullets and points of tails, and writes
 * them in the order of sortie_get_bullets if that is at most `room`. */
SORTIE_API int sortie_pack_bullets(const sortie_world* world, sortie_texel* texels, size_t room,
                                   size_t* count);

enum sortie_role {
  SORTIE_ROLE_AGENT = 0, /* Of a scene; or a muzzle from sortie_arm. */
  SORTIE_ROLE_PLAYER = 1,
  SORTIE_ROLE_ENEMY = 2,
  SORTIE_ROLE_BULLET = 3,
  SORTIE_ROLE_SHOT = 4 /* The player's bullet. */
};

enum sortie_shape { SORTIE_SHAPE_ROUND = 0, SORTIE_SHAPE_NEEDLE = 1, SORTIE_SHAPE_RING = 2 };

/* The `sprite` of a row of the bullet table. A bullet shows frame (age / frame_ticks) % frames. */
typedef struct sortie_sprite {
  /* Of the first frame, in the atlas's pixels. The rest are to its right. */
  double x, y, width, height;
  double drawn_width, drawn_height;
  int32_t frames, frame_ticks;
  int32_t turns; /* 1 if it points along the bullet's rotation. */
} sortie_sprite;

/* Things that look alike: an entry of a scene's `agents`, a row of enemies, or a gun's bullets. */
typedef struct sortie_kind {
  const char* name; /* A scene's entry's id, or such as "enemy 2" or "gun 7". */
  int64_t table_id; /* The enemyId or the bulletId; otherwise -1. */
  double radius;
  double length;   /* Above 0 for a laser, which runs from its position along its rotation. */
  int32_t role;    /* A sortie_role. */
  int32_t shape;   /* A sortie_shape. */
  int32_t color;   /* 0xRRGGBB, or -1 if the file gives none. */
  const char* gun; /* For bullets, such as "gun 7", or "gun 7 child" for one written inside that;
                      otherwise "". */
  const sortie_sprite* sprite; /* Null if the file gives none. */
} sortie_kind;

/* From 0 to kind_count - 1. Kinds never change, and last as long as the world. */
SORTIE_API const sortie_kind* sortie_get_kind(const sortie_world* world, uint32_t kind);

/* ---- Agents ---- */

typedef struct sortie_pose {
  double x, y;
  double velocity_x, velocity_y; /* A second in a scene, and a tick in a stage, as in traces. */
  double rotation;
} sortie_pose;

typedef struct sortie_agent {
  const char* name;  /* Its id in the file. A spawned copy has a number after that. */
  const char* state; /* A scene agent's state, or an enemy's phase; otherwise "". */
  sortie_pose pose;
  double durability; /* An enemy's; otherwise 0. */
  uint32_t kind;
} sortie_agent;

/* The live agent of this name. */
SORTIE_API sortie_id sortie_find(const sortie_world* world, const char* name);
SORTIE_API const sortie_agent* sortie_get_agent(const sortie_world* world, sortie_id id);

/* Puts an agent somewhere at once, and the next step moves it on as usual. A stage takes only x
 * and y, which for a joint are its offset, and a muzzle's rotation. No number may be further than
 * 1e9 from 0. */
SORTIE_API int sortie_move(sortie_world* world, sortie_id id, const sortie_pose* pose);
/* Sets one of the `values` that its conditions test. */
SORTIE_API int sortie_set_value(sortie_world* world, sortie_id id, const char* name, double value);
/* Adds one more like an entry of a scene's `agents`, or like an entryId of a stage's queue, with
 * the joints and guns of that entry's first tick. A stage takes only x and y. */
SORTIE_API sortie_id sortie_spawn(sortie_world* world, const char* entry, const sortie_pose* pose);
/* An enemy goes with its joints, and its bullets fly on. A stage's player cannot go. */
SORTIE_API int sortie_remove(sortie_world* world, sortie_id id);

/* ---- A stage's player, who rests unless told to move before each step ---- */

/* In the next step it goes here in a straight line, and is hit by whatever it meets on the way. */
SORTIE_API int sortie_move_player(sortie_world* world, double x, double y);
/* The same, by one of the moves that `sortie dodge` tries: x and y are each -1, 0 or 1, the speed
 * is the file's `speed` or `focusSpeed`, and it stops at the edge of the field. */
SORTIE_API int sortie_steer_player(sortie_world* world, int x, int y, int focus);
/* Its guns fire all the time, unless `hold` was last given as 1. */
SORTIE_API int sortie_hold_fire(sortie_world* world, int hold);
/* Nothing hits it in the next `ticks` steps, in place of any earlier such time. It still grazes. */
SORTIE_API int sortie_make_safe(sortie_world* world, int64_t ticks);
/* In place of the file's `grazeRadius`. 0 is off. */
SORTIE_API int sortie_set_graze_radius(sortie_world* world, double radius);

/* ---- A stage's enemies and bullets. A gun is named as its kind names it, or by its gunId. ---- */

/* As a shot would: the enemy may be destroyed at once, and its phase may end in the next step. */
SORTIE_API int sortie_damage(sortie_world* world, sortie_id id, double amount);
/* Puts one of the file's guns on a body of the game's own. Null names the file's only gun. The
 * result is a muzzle: an agent that fires at the player's side along its rotation, and that nothing
 * hits. Use sortie_move and sortie_remove on it. A gun that played alone leaves its fixed place. */
SORTIE_API sortie_id sortie_arm(sortie_world* world, const char* gun, const sortie_pose* pose);
/* While `held` is 0, the guns of an enemy or a muzzle wait. */
SORTIE_API int sortie_set_trigger(sortie_world* world, sortie_id id, int held);

enum sortie_whose { SORTIE_ENEMY_BULLETS = 1, SORTIE_PLAYER_BULLETS = 2, SORTIE_ALL_BULLETS = 3 };

/* All within `radius` of the box that starts at x and y. So a circle has no width and no height. */
typedef struct sortie_zone {
  double x, y, width, height, radius;
} sortie_zone;

/* The bullets that touched `zone` at any moment of the last step, with their beams and tails. Those
 * that went in that step count too, but not a shot that an enemy stopped, nor one that is harmless.
 * A null `zone` or `gun` means any. The result is borrowed, and in the order of sortie_get_bullets.
 */
SORTIE_API const sortie_columns* sortie_find_bullets(sortie_world* world, int whose,
                                                     const sortie_zone* zone, const char* gun);
/* Removes the live bullets that are picked in the same way, harmless ones too, and gives them as
 * they were. They fire no child gun. */
SORTIE_API const sortie_columns* sortie_remove_bullets(sortie_world* world, int whose,
                                                       const sortie_zone* zone, const char* gun);
/* Replaces the walls that end those bullets. A bullet hits nothing behind a wall, and fires no
 * gun there. A laser ends when its position meets one: its beam is not cut. */
SORTIE_API int sortie_set_walls(sortie_world* world, int whose, const sortie_zone* walls,
                                size_t count);

/* ---- Events. Later releases may add types, so pass over those that you do not know. ---- */

enum sortie_event_type {
  SORTIE_EVENT_SPAWNED = 0,
  SORTIE_EVENT_ENTERED = 1,   /* It first came into the field. */
  SORTIE_EVENT_FIRED = 2,     /* `amount` bullets. */
  SORTIE_EVENT_HIT = 3,       /* It took `amount` of damage. */
  SORTIE_EVENT_DESTROYED = 4, /* It has no durability left. */
  SORTIE_EVENT_REMOVED = 5,   /* It has gone, for whatever reason. */
  SORTIE_EVENT_PHASE_BEGAN = 6,
  SORTIE_EVENT_PHASE_ENDED = 7,
  SORTIE_EVENT_STATE_CHANGED = 8,
  SORTIE_EVENT_GRAZED = 9 /* A bullet first came within the graze radius, and did not hit. */
};

/* A bullet does not know which spawned copy or muzzle fired it. So what it fires in its turn is put
 * down to the file's own entry, or to "muzzle", and that `id` may name no live agent. */
typedef struct sortie_event {
  int32_t type;  /* A sortie_event_type. */
  uint32_t kind; /* These three say whom it happened to. */
  sortie_id id;
  const char* name;
  const char* state; /* The phase or the state; otherwise "". */
  double x, y;       /* 0 if the place is no longer known. */
  double amount;
  /* Whose bullet was fired, hit, destroyed or grazed, as in its kind; otherwise "". */
  const char* gun;
} sortie_event;

/* From 0 to event_count - 1: what the game did before the last step, then what that step did. */
SORTIE_API const sortie_event* sortie_get_event(const sortie_world* world, size_t index);

/* ---- Tiles ---- */

/* Keeps one terrain's tiles as `sortie tiles build` would draw them. It starts with none. */
typedef struct sortie_autotiler sortie_autotiler;

typedef struct sortie_terrain {
  const char *physical_layer, *visual_layer;
  double offset;          /* Of the tiles from the physical cells, in tiles: -0.5, 0 or 0.5. */
  int32_t source_id;      /* -1 if the file gives none. */
  uint32_t terrain_count; /* In the file. */
} sortie_terrain;

/* A row for each tile that came, went or changed. */
typedef struct sortie_tile_changes {
  size_t count;
  const int32_t *x, *y;
  const int32_t *atlas_x, *atlas_y; /* -1 where the tile has gone. */
  const int32_t* alternative;       /* As in Godot, with its flags for flips. */
} sortie_tile_changes;

/* For one of a tileset file's `terrains`, from 0. Of `options`, which may be null, it takes the
 * seed, the overrides and the callbacks. */
SORTIE_API sortie_autotiler* sortie_autotiler_open(const char* path, uint32_t terrain,
                                                   const sortie_options* options);
SORTIE_API void sortie_autotiler_close(sortie_autotiler* autotiler);
/* It lasts as long as the autotiler. */
SORTIE_API const sortie_terrain* sortie_autotiler_get_terrain(const sortie_autotiler* autotiler);
/* Sets `*solid` to 1 if the terrain's `solid` takes in this physical tile, and otherwise to 0. A
 * plain number there is matched with `number`: give the tile's id or source, or -1. */
SORTIE_API int sortie_autotiler_test_solid(const sortie_autotiler* autotiler, int32_t number,
                                           int32_t atlas_x, int32_t atlas_y, int* solid);
/* Make a physical cell solid, or empty. The result lasts until the next call of either. */
SORTIE_API const sortie_tile_changes* sortie_autotiler_place(sortie_autotiler* autotiler, int32_t x,
                                                             int32_t y);
SORTIE_API const sortie_tile_changes* sortie_autotiler_erase(sortie_autotiler* autotiler, int32_t x,
                                                             int32_t y);

/* NOLINTEND(modernize-use-using) */
#ifdef __cplusplus
}
#endif

#endif
