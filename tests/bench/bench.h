/* What the parts of the benchmark share. Any failure ends the program. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "acpack.h"
#include "tests/support/scratch.h"

typedef struct bench {
    const char *dat_directory;
    const char *patched_directory; /* NULL to patch a copy */
    path scratch, pack;
    acp_landblock largest; /* by cells; only its numbers outlive the pack that it came from */
} bench;

enum { TRIES = 5, LARGEST_CHAIN = 96 << 20 };

void bench_bakes(const bench *run);
void bench_memory_bakes(const bench *run);
void bench_updates(const bench *run);
void bench_commands(const bench *run);
void bench_calls(const bench *run);
void bench_landblock(const bench *run);
void bench_motion(const bench *run);
void bench_outdoors(const bench *run);
void bench_portals(const bench *run);
void bench_frames(const bench *run);

typedef struct bench_view {
    char name[64];
    uint32_t cell_id;
    acp_vector eye, forward;
} bench_view;

enum { MOST_VIEWS = 16 };

typedef struct bench_views {
    bench_view items[MOST_VIEWS];
    uint32_t count;
} bench_views;

/* Those of the DAT directory's views.json, or without one a town, a house and the largest dungeon. */
bench_views find_views(const bench *run, const acp_pack *pack);

/* A client with no pack. It keeps its buffers and the DATs' directories from one load to the next. */
typedef struct dat_client dat_client;

dat_client *dat_client_create(const bench *run);
void dat_client_destroy(dat_client *self);

/* Gets a landblock ready to draw, and gives the bytes of texels that it made. */
uint64_t dat_client_load(dat_client *self, uint32_t landblock_id);

/* ---- Measuring ---- */

double seconds_now(void);

static inline double best_of(double best, double seconds) {
    return best == 0 || seconds < best ? seconds : best;
}

void heading(const char *title);

/* One line: a figure, and in `note` its target or its context. */
__attribute__((format(printf, 4, 5))) void report(const char *name, double value, const char *unit,
                                                  const char *note, ...);
void report_time(const char *name, double seconds, const char *note);
void report_threads(unsigned count, double seconds, double seconds_on_one);

void need(bool condition, const char *what);
void *allocate(size_t count, size_t size);
acp_pack *open_pack(const bench *run);

/* Asks the system to forget a file, or all DATs in a directory. */
void evict(const char *file);
void evict_dats(const char *directory);

/* Reads the pack afresh into the page cache. A bake leaves none of it there, and how its pages came in
 * changes what it costs to map them. */
void warm_pack(const bench *run);

/* Runs a command with its output thrown away. It must exit with `status`. */
void run_command(const char *const *arguments, int status);

/* The seconds that a command takes, which must succeed. A limit of 0 is none. `peak_bytes`, unless it is
 * NULL, is raised to the command's peak resident memory. */
double time_command(const char *const *arguments, uint64_t data_limit, uint64_t *peak_bytes);

static const char acbake[] = TEST_PROGRAMS "/acbake";
#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The best of several runs. */
double time_best(const char *const *arguments);

/* Compressing the DATs with the zstd program: a unit of time that lets machines be compared. */
double time_yardstick(const bench *run);

#endif
