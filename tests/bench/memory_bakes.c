/* Bakes that write to memory, so that no disk or file system limits what more cores gain. */
#include "tests/bench/bench.h"

#include "baker/extract/stages.h"
#include "baker/install/install.h"
#include "baker/output/memory_sink.h"
#include "files/threads.h"
#include "format/hash.h"

#include <string.h>

/* Each bake writes over the one before, so only the very first waits for the system to find pages. */
static double time_memory_bake(const game_install *install, unsigned thread_count, buffer *pack) {
    content_request request = {.thread_count = thread_count};
    memcpy(request.files, install->files, sizeof request.files);
    double best = 0;
    for (int i = 0; i < TRIES; i++) {
        memory_sink memory = memory_sink_reusing(*pack);
        need(memory.sink.block, "allocating");
        acp_error error;
        double start = seconds_now();
        need(content_bake(&request, &memory.sink, NULL, NULL, &error) == ACP_OK, error.message);
        best = best_of(best, seconds_now() - start);
        *pack = memory_sink_take(&memory);
    }
    return best;
}

void bench_memory_bakes(const bench *run) {
    heading("Baking into memory");
    game_install install;
    acp_error error;
    need(install_open(&install, run->dat_directory, &error) == ACP_OK, error.message);
    buffer pack = {0};
    double one = time_memory_bake(&install, 1, &pack);
    uint64_t digest = XXH3_64bits(pack.bytes, pack.size);
    report("1 thread", one, "s", " ");
    for (unsigned count = 2; count <= processor_count() && count <= ACB_MAX_THREADS; count *= 2) {
        memset(pack.bytes, 0xFF, pack.size);
        report_threads(count, time_memory_bake(&install, count, &pack), one);
        need(XXH3_64bits(pack.bytes, pack.size) == digest, "baking the same bytes on more threads");
    }
    buffer_free(&pack);
    install_close(&install);
}
