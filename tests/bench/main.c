/* acbench: prints every figure of docs/performance.md for one directory of DATs. */
#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    void (*measure)(const bench *run);
} parts[] = {
    {"bakes", bench_bakes},   {"updates", bench_updates},     {"commands", bench_commands},
    {"calls", bench_calls},   {"landblock", bench_landblock}, {"outdoors", bench_outdoors},
    {"motion", bench_motion}, {"portals", bench_portals},     {"frames", bench_frames},
};

enum { PART_COUNT = sizeof parts / sizeof *parts };

static acp_landblock find_largest_landblock(const bench *run) {
    acp_pack *pack = open_pack(run);
    acp_landblock largest = {0}, landblock;
    for (uint32_t i = 0, id; acp_id_at(pack, ACP_KIND_LANDBLOCK, i, &id) == ACP_OK; i++)
        if (acp_find_landblock(pack, id, &landblock) == ACP_OK && landblock.cell_count > largest.cell_count)
            largest = landblock;
    acp_close(pack);
    need(largest.cell_count, "finding a landblock with cells");
    return largest;
}

static int usage(void) {
    fputs("usage: acbench [-p PATCHED_DAT_DIR] [-o PART] DAT_DIR\nThe parts are:", stderr);
    for (size_t i = 0; i < PART_COUNT; i++) fprintf(stderr, " %s", parts[i].name);
    fputs("\nWithout -p, a copy of the DATs is patched. Scratch files go under $TMPDIR, which should be on a "
          "disk.\n",
          stderr);
    return 2;
}

int main(int argument_count, char **arguments) {
    bench run = {0};
    const char *only = NULL;
    for (int option; (option = getopt(argument_count, arguments, "p:o:")) != -1;) {
        if (option == '?') return usage();
        *(option == 'p' ? &run.patched_directory : &only) = optarg;
    }
    size_t first = 0;
    while (only && first < PART_COUNT && strcmp(only, parts[first].name) != 0) first++;
    if (first == PART_COUNT || optind + 1 != argument_count) return usage();
    run.dat_directory = arguments[optind];

    scratch_create();
    atexit(scratch_remove);
    run.scratch = scratch_directory();
    run.pack = path_join(run.scratch.text, "bench.acpack");
    run_command(COMMAND(acbake, "bake", "--dat-dir", run.dat_directory, "--out", run.pack.text), 0);
    run.largest = find_largest_landblock(&run);
    printf("Times are the best of %d or more, with a warm page cache unless they say cold.\n", TRIES);
    for (size_t i = first; i < (only ? first + 1 : PART_COUNT); i++) {
        warm_pack(&run);
        parts[i].measure(&run);
    }
    return EXIT_SUCCESS;
}
