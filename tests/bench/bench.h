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

/* Gives the seconds that getting the landblock ready from the DATs takes, once their directories are read. */
double ready_from_dats(const bench *run, bool cold, uint64_t *texture_bytes);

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

void need(bool condition, const char *what);
void *allocate(size_t count, size_t size);
acp_pack *open_pack(const bench *run);

/* Asks the system to forget a file, or all DATs in a directory. */
void evict(const char *file);
void evict_dats(const char *directory);

/* The seconds that a command takes, with its output thrown away. A limit of 0 is none. */
double time_command(const char *const *arguments, uint64_t data_limit, uint64_t *peak_bytes);

static const char acbake[] = TEST_PROGRAMS "/acbake";
#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The best of several runs. */
double time_best(const char *const *arguments);

/* Compressing the DATs with the zstd program: the unit that ties our times to the peer's. */
double time_yardstick(const bench *run);

#endif
