/* Whole runs of the acbake program. */
#include "tests/bench/bench.h"

#include "acbake.h"
#include "baker/dat/container.h"
#include "baker/install/install.h"
#include "cli/output/exit.h"
#include "files/threads.h"
#include "format/ids.h"
#include "tests/support/old_recipes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MEBIBYTE = 1 << 20, MEMORY_LIMIT = 384 * MEBIBYTE };

/* Each bake writes a new file, as an install does. */
static double time_bake(const bench *run, unsigned thread_count, bool cold, uint64_t *peak_bytes) {
    char threads[16];
    snprintf(threads, sizeof threads, "%u", thread_count);
    double best = 0;
    for (int i = 0; i < TRIES; i++) {
        remove(run->pack.text);
        sync();
        if (cold) evict_dats(run->dat_directory);
        best = best_of(best, time_command(COMMAND(acbake, "bake", "--dat-dir", run->dat_directory, "--out",
                                                  run->pack.text, "--threads", threads),
                                          MEMORY_LIMIT, peak_bytes));
    }
    return best;
}

static double time_library_bake(const bench *run, acb_report *outcome) {
    acb_bake_options options = {run->dat_directory, run->pack.text, .thread_count = 2};
    acp_error error;
    double best = 0;
    for (int i = 0; i < TRIES; i++) {
        remove(run->pack.text);
        sync();
        double start = seconds_now();
        need(acb_bake(&options, outcome, &error) == ACP_OK, error.message);
        best = best_of(best, seconds_now() - start);
    }
    return best;
}

void bench_bakes(const bench *run) {
    heading("Baking, synced to disk, under a data limit of 384 MiB");
    double yardstick = time_yardstick(run);
    uint64_t peak_bytes = 0;
    double two = time_bake(run, 2, false, &peak_bytes), one = time_bake(run, 1, false, NULL);
    report("2 threads", two, "s", "%.2f yardstick", two / yardstick);
    report("1 thread", one, "s", "the second thread gives %.2f times the speed", one / two);
    for (unsigned count = 4; count <= processor_count(); count *= 2)
        report_threads(count, time_bake(run, count, false, NULL), one);
    report("2 threads, cold", time_bake(run, 2, true, NULL), "s", " ");
    acb_report outcome;
    report("2 threads, through acb_bake", time_library_bake(run, &outcome), "s", "with no limit");
    report("peak resident memory", (double)peak_bytes / MEBIBYTE, "MiB", " ");
    report("pack size", (double)outcome.output_size / 1e6, "MB", " ");
    bench_memory_bakes(run);
}

/* Changes a texel in one image of a hundred, as a custom server's DATs might. */
static void patch_images(const input_file *original, uint32_t role, const char *copy) {
    enum { TEXEL_OFFSET = 44 };
    dat_file dat;
    acp_error error;
    need(dat_open(&dat, original, role, &error) == ACP_OK, error.message);
    dat_entries images = dat_between(&dat, TYPE_IMAGE << 24, TYPE_IMAGE << 24 | 0xFFFFFF);
    FILE *stream = fopen(copy, "r+b");
    need(stream, copy);
    for (uint32_t i = 0; i < images.count; i += 100) {
        if (images.first[i].compressed || images.first[i].size < 2 * TEXEL_OFFSET) continue;
        fseeko(stream, (off_t)images.first[i].offset + TEXEL_OFFSET, SEEK_SET);
        int texel = fgetc(stream);
        fseeko(stream, -1, SEEK_CUR);
        fputc(texel ^ 1, stream);
    }
    need(fclose(stream) == 0, copy);
    dat_close(&dat);
}

static path patched_copy(const bench *run) {
    path directory = scratch_directory();
    game_install install;
    acp_error error;
    need(install_open(&install, run->dat_directory, &error) == ACP_OK, error.message);
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) {
        if (!install.files[role]) continue;
        path copy = path_join(directory.text, strrchr(install.files[role]->path, '/') + 1);
        run_command(COMMAND("install", "-m", "644", install.files[role]->path, copy.text), 0);
        if (role != ACP_DAT_CELL) patch_images(install.files[role], role, copy.text);
    }
    install_close(&install);
    sync();
    return directory;
}

static double time_refresh(const bench *run, const char *patched) {
    double best = 0;
    for (int i = 0; i < TRIES; i++) {
        warm_pack(run);
        run_command(COMMAND(acbake, "status", "--dat-dir", patched, run->pack.text), EXIT_HAS_WORK);
        best = best_of(best, time_command(COMMAND(acbake, "update", "--dat-dir", patched, run->pack.text,
                                                  "--threads", "2"),
                                          MEMORY_LIMIT, NULL));
        run_command(COMMAND(acbake, "status", "--dat-dir", patched, run->pack.text), 0);
        run_command(COMMAND(acbake, "update", "--dat-dir", run->dat_directory, run->pack.text), 0);
    }
    return best;
}

static double time_migration(const bench *run) {
    path old_path = path_join(run->scratch.text, "old.acpack");
    buffer current = read_file(run->pack.text), old = pack_in_recipe(current, 9);
    buffer_free(&current);
    write_file(old_path.text, old.bytes, old.size);
    buffer_free(&old);
    path copy = path_join(run->scratch.text, "migrated.acpack");
    double best = 0;
    for (int i = 0; i < TRIES; i++) {
        run_command(COMMAND("cp", old_path.text, copy.text), 0);
        run_command(COMMAND(acbake, "status", copy.text), EXIT_HAS_WORK);
        sync();
        best = best_of(
            best, time_command(COMMAND(acbake, "update", copy.text, "--threads", "2"), MEMORY_LIMIT, NULL));
    }
    remove(old_path.text);
    remove(copy.text);
    return best;
}

void bench_updates(const bench *run) {
    heading("Keeping a pack current");
    double yardstick = time_yardstick(run);
    path copy = run->patched_directory ? (path){0} : patched_copy(run);
    double refresh = time_refresh(run, run->patched_directory ? run->patched_directory : copy.text);
    report("update after a patch", refresh, "s", "%.2f yardstick", refresh / yardstick);
    double migration = time_migration(run);
    report("recipe 9 to 10, without the DATs", migration, "s", "%.2f yardstick", migration / yardstick);
    report_time("status of a current pack",
                time_best(COMMAND(acbake, "status", "--dat-dir", run->dat_directory, run->pack.text)), "");
}

static void report_command(const bench *run, const char *name, const char *const *arguments) {
    double warm = time_best(arguments);
    evict(run->pack.text);
    evict_dats(run->dat_directory);
    char note[32];
    snprintf(note, sizeof note, "cold: %.0f ms", 1000 * time_command(arguments, 0, NULL));
    report_time(name, warm, note);
}

typedef struct id_text {
    char text[16];
} id_text;

static id_text text_of(uint32_t id) {
    id_text made;
    snprintf(made.text, sizeof made.text, "%08" PRIX32, id);
    return made;
}

/* Each asks about the first asset of its kind, unless the pack has none. */
static void report_queries(const bench *run) {
    const char *pack = run->pack.text;
    id_text first[ACP_KIND_COUNT] = {0};
    acp_pack *opened = open_pack(run);
    for (uint32_t kind = 0, id; kind < ACP_KIND_COUNT; kind++)
        if (acp_id_at(opened, kind, 0, &id) == ACP_OK) first[kind] = text_of(id);
    bench_view view = find_views(run, opened).items[0];
    acp_close(opened);

    char eye[64], target[64];
    snprintf(eye, sizeof eye, "%g,%g,%g", view.eye.x, view.eye.y, view.eye.z);
    snprintf(target, sizeof target, "%g,%g,%g", view.eye.x + view.forward.x, view.eye.y + view.forward.y,
             view.eye.z + view.forward.z);
    id_text cell = text_of(view.cell_id);
    report_command(run, "query frame, of the first view",
                   COMMAND(acbake, "query", "frame", pack, cell.text, "--camera", eye, "--target", target,
                           "--repeat", "1"));
    const char *setup = first[ACP_KIND_SETUP].text, *mesh = first[ACP_KIND_MESH].text;
    const char *clothing = first[ACP_KIND_CLOTHING].text, *table = first[ACP_KIND_SCRIPT_TABLE].text;
    const char *emitter = first[ACP_KIND_EMITTER].text, *material = first[ACP_KIND_MATERIAL].text;
    if (*material) report_command(run, "uses of a material", COMMAND(acbake, "uses", pack, material));
    if (*setup)
        report_command(run, "query pose", COMMAND(acbake, "query", "pose", pack, setup, "--time", "10"));
    if (*mesh)
        report_command(run, "query face", COMMAND(acbake, "query", "face", pack, mesh, "--camera", eye));
    if (*clothing && *setup)
        report_command(run, "query dress",
                       COMMAND(acbake, "query", "dress", pack, clothing, "--setup", setup));
    if (*table)
        report_command(run, "query effect",
                       COMMAND(acbake, "query", "effect", pack, table, "--type", "1", "--intensity", "1"));
    if (*emitter)
        report_command(run, "query particle",
                       COMMAND(acbake, "query", "particle", pack, emitter, "--age", "1", "--random",
                               "0,0,0,0,0,0,0,0,0,0,0,0,0,0"));
}

void bench_commands(const bench *run) {
    heading("Other commands");
    const char *pack = run->pack.text;
    path model = path_join(run->scratch.text, "landblock.glb");
    id_text largest = text_of(run->largest.id);
    report_command(run, "info", COMMAND(acbake, "info", pack));
    report_command(run, "sky", COMMAND(acbake, "sky", pack, "--day-group", "0", "--time", "0.5"));
    report_command(run, "verify", COMMAND(acbake, "verify", pack));
    report_command(run, "dump", COMMAND(acbake, "dump", pack));
    report_command(run, "export of the largest landblock",
                   COMMAND(acbake, "export", pack, largest.text, "--out", model.text));
    report_command(run, "list of the cells", COMMAND(acbake, "list", pack, "cell"));
    report_command(run, "diff of a pack with itself", COMMAND(acbake, "diff", pack, pack));
    path map = path_join(run->scratch.text, "map.png");
    report_command(run, "map", COMMAND(acbake, "map", pack, "--out", map.text));
    report_command(run, "extract's list of the records",
                   COMMAND(acbake, "extract", "--dat-dir", run->dat_directory, "--list"));
    report_queries(run);
    /* Status 1 may only mean that some record is damaged. If so, there is still a report. */
    const char *script = "report=$(\"$@\"); [ $? -le 1 ] && [ -n \"$report\" ]";
    report_command(run, "scan",
                   COMMAND("sh", "-c", script, "sh", acbake, "scan", "--dat-dir", run->dat_directory));
}
