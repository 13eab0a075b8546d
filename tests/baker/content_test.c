/* A bake as a whole: threads, observers, and failures of memory, input and output. */
#include "format/error.h"
#include "format/hash.h"
#include "tests/support/allocations.h"
#include "tests/support/lookups.h"
#include "tests/support/random_world.h"

/* Padding makes the records many jobs. Some are damaged, and some of the images are equal. */
static test_dats busy_dats(void) {
    random_world world = random_world_create((random_world_def){.seed = 8, .size = 20, .wild_floats = true});
    for (uint32_t i = 0; i < 30; i++) add_flat_texture(world.writer, 0x05100000 + i, i % 4);
    written_record *record;
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++)
        for (uint32_t i = 0; (record = dat_written_at(world.writer, file, i)); i++) {
            size_t padding = file == ACP_DAT_CELL ? 5000 : 50000;
            memset(buffer_extend(&record->bytes, padding), 0, padding);
            if (i % 17 == 3 && record->id != 0x13000000) record->bytes.size = 6;
        }
    test_dats dats = test_dats_build(world.writer, &(container_def){.shuffle_seed = 1});
    random_world_destroy(&world);
    return dats;
}

static test_dats small_dats(void) {
    random_world world = random_world_create((random_world_def){.seed = 6, .size = 5});
    add_quad_mesh(world.writer, 0x01000003, 0); /* a problem */
    test_dats dats = test_dats_build(world.writer, &(container_def){.compressed = true, .node_capacity = 9});
    random_world_destroy(&world);
    return dats;
}

static buffer bake_with(const test_dats *dats, content_request request) {
    buffer pack;
    REQUIRE(test_dats_bake(dats, &request, &pack, NULL, NULL) == ACP_OK);
    return pack;
}

static bool same_pack(buffer a, buffer b) {
    return a.size == b.size && same_bytes(a.bytes, b.bytes, a.size);
}

START_TEST(the_bytes_do_not_depend_on_the_threads) {
    test_dats dats = _i ? test_dats_read("oddities") : busy_dats();
    buffer alone = bake_with(&dats, (content_request){.thread_count = 1});
    const uint32_t counts[] = {2, 7, 7, 7, 64};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        buffer together = bake_with(&dats, (content_request){.thread_count = counts[i]});
        ck_assert(same_pack(together, alone));
        buffer_free(&together);
    }
    buffer_free(&alone);
    content_request too_many = {.thread_count = ACB_MAX_THREADS + 1};
    ck_assert_int_eq(test_dats_bake(&dats, &too_many, &alone, NULL, NULL), ACP_BAD_ARGUMENT);
    test_dats_free(&dats);
}
END_TEST

START_TEST(the_pack_records_each_file) {
    dat_writer *world = test_world_create();
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++) dat_set_iteration(world, file, -7 + (int32_t)file);
    test_dats dats = test_dats_build(world, &(container_def){.compressed = true});
    test_pack baked = test_dats_open(&dats);
    acp_info info;
    acp_get_info(baked.pack, &info);
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++) {
        buffer bytes = dats.files[file];
        acp_source wanted = {bytes.size, XXH3_64bits(bytes.bytes, bytes.size), -7 + (int32_t)file, 1};
        REQUIRE_SAME(info.sources[file], wanted);
    }
    test_pack_close(&baked);
    test_dats_free(&dats);
    dat_writer_destroy(world);
}
END_TEST

/* ---- Observers ---- */

typedef struct watcher {
    uint32_t call_count, cancel_at;
    uint64_t completed;
    buffer problems;
} watcher;

static int32_t watch_progress(void *user, const acb_progress *progress) {
    watcher *self = user;
    REQUIRE(progress->phase[0] && progress->completed >= self->completed &&
            progress->completed <= progress->total);
    self->completed = progress->completed;
    return ++self->call_count == self->cancel_at;
}

static void watch_problem(void *user, const acp_problem *problem) {
    buffer_append(&((watcher *)user)->problems, problem, sizeof *problem);
}

START_TEST(the_observer_and_the_report_agree_with_the_pack) {
    test_dats dats = busy_dats();
    watcher seen = {0};
    content_request request = {.thread_count = 3, .observer = {watch_progress, watch_problem, &seen}};
    test_pack baked;
    acb_report report;
    ck_assert_int_eq(test_dats_bake(&dats, &request, &baked.bytes, &report, NULL), ACP_OK);
    baked.pack = acp_open_memory(baked.bytes.bytes, baked.bytes.size, NULL);
    const acp_problem *problems = BUFFER_ITEMS(seen.problems, acp_problem);
    expect_problems(baked.pack, problems, BUFFER_COUNT(seen.problems, acp_problem));

    uint32_t left_out_count = 0;
    for (uint32_t i = 0; i < report.problem_count; i++) left_out_count += problems[i].left_out;
    ck_assert_uint_eq(report.problem_count, BUFFER_COUNT(seen.problems, acp_problem));
    ck_assert_uint_eq(report.left_out_count, left_out_count);
    ck_assert(left_out_count > 0 && left_out_count < report.problem_count);
    ck_assert_uint_eq(report.output_size, baked.bytes.size);
    buffer_free(&seen.problems);
    test_pack_close(&baked);
    test_dats_free(&dats);
}
END_TEST

START_TEST(a_strict_bake_fails_on_any_problem) {
    test_dats dats = _i ? small_dats() : random_dats((random_world_def){.size = 3}, NULL);
    watcher seen = {0};
    content_request request = {.strict = true, .observer = {NULL, watch_problem, &seen}};
    buffer pack;
    ck_assert_int_eq(test_dats_bake(&dats, &request, &pack, NULL, NULL), _i ? ACP_HAS_PROBLEMS : ACP_OK);
    ck_assert_int_eq(BUFFER_COUNT(seen.problems, acp_problem), _i);
    buffer_free(&seen.problems);
    buffer_free(&pack);
    test_dats_free(&dats);
}
END_TEST

/* ---- Failures. Each test runs as a bake and as a scan, on one thread and on several. ---- */

enum { AS_SCAN = 1, ON_THREADS = 2, MODE_COUNT = 4 };

/* Counts the reads and writes of a run, and fails one. */
typedef struct flaky_io {
    pack_sink sink;
    _Atomic uint32_t call_count;
    uint32_t failing_call;
    uint64_t digest; /* of what was written */
} flaky_io;

typedef struct flaky_file {
    input_file file;
    const uint8_t *bytes;
    flaky_io *io;
} flaky_file;

static acp_result count_call(flaky_io *io, acp_error *error) {
    return ++io->call_count == io->failing_call ? FAIL(error, ACP_IO_ERROR, "the disk is on fire") : ACP_OK;
}

static acp_result read_flaky(const input_file *file, uint64_t offset, void *bytes, size_t size,
                             acp_error *error) {
    const flaky_file *self = (const flaky_file *)file;
    memcpy(bytes, self->bytes + offset, size);
    return count_call(self->io, error);
}

static acp_result write_flaky(pack_sink *sink, uint64_t offset, size_t size, acp_error *error) {
    flaky_io *io = (flaky_io *)sink;
    io->digest = XXH3_64bits_withSeed(sink->block, size, io->digest + offset);
    return count_call(io, error);
}

static acp_result run(const test_dats *dats, int mode, flaky_io *io, acb_observer observer,
                      acp_error *error) {
    static uint8_t block[PACK_BLOCK_SIZE];
    content_request request = {.thread_count = mode & ON_THREADS ? 3 : 1, .observer = observer};
    flaky_file files[ACP_DAT_COUNT];
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) {
        files[i] = (flaky_file){
            {dat_writer_file_name(i), dats->files[i].size, read_flaky}, dats->files[i].bytes, io};
        request.files[i] = &files[i].file;
    }
    io->sink = (pack_sink){block, write_flaky};
    if (!(mode & AS_SCAN)) return content_bake(&request, &io->sink, NULL, NULL, error);
    acb_scan_report report;
    acp_result result = content_scan(&request, &report, error);
    for (uint32_t i = 0; i < report.total_count; i++) io->digest = 31 * io->digest + report.totals[i].found;
    io->digest += report.damaged_count;
    return result;
}

START_TEST(a_run_can_be_cancelled_at_any_report) {
    test_dats dats = small_dats();
    watcher seen = {0};
    do {
        seen = (watcher){.cancel_at = seen.cancel_at + 1};
        acp_result result = run(&dats, _i, &(flaky_io){0}, (acb_observer){watch_progress, NULL, &seen}, NULL);
        REQUIRE(seen.call_count <= seen.cancel_at);
        REQUIRE(result == (seen.call_count == seen.cancel_at ? ACP_CANCELLED : ACP_OK));
    } while (seen.call_count == seen.cancel_at);
    ck_assert_uint_gt(seen.cancel_at, 3);
    test_dats_free(&dats);
}
END_TEST

START_TEST(a_failed_read_or_write_is_never_taken_for_a_problem) {
    test_dats dats = small_dats();
    uint32_t number = 0;
    for (bool failed = true; failed;) {
        flaky_io io = {.failing_call = ++number};
        acp_error error;
        acp_result result = run(&dats, _i, &io, (acb_observer){0}, &error);
        failed = io.call_count >= number;
        REQUIRE(failed ? result == ACP_IO_ERROR && strstr(error.message, "on fire") : result == ACP_OK);
    }
    ck_assert_uint_gt(number, 10);
    test_dats_free(&dats);
}
END_TEST

/* A library may get by without an allocation, as qsort does. Then the result must be the usual one. */
START_TEST(each_failed_allocation_gives_an_error_and_no_leak) {
    test_dats dats = small_dats();
    flaky_io usual = {0};
    REQUIRE(run(&dats, _i, &usual, (acb_observer){0}, NULL) == ACP_OK); /* also fills the cache of stacks */
    uint64_t number = 0, error_count = 0;
    allocation_totals totals;
    do {
        flaky_io io = {0};
        acp_error error = {0};
        allocations_start_failing(++number);
        acp_result result = run(&dats, _i, &io, (acb_observer){0}, &error);
        totals = allocations_stop();
        error_count += result != ACP_OK;
        bool refused = totals.failed_count && result == ACP_OUT_OF_MEMORY && error.code == result;
        ck_assert_msg((refused || (result == ACP_OK && io.digest == usual.digest)) && totals.live_count == 0,
                      "allocation %d: result %d, and %d blocks leaked", (int)number, result,
                      (int)totals.live_count);
    } while (totals.failed_count);
    ck_assert_uint_gt(error_count, 15);
    test_dats_free(&dats);
}
END_TEST

/* ---- Scanning ---- */

static uint64_t total_of(const acb_scan_report *report, const char *name) {
    for (uint32_t i = 0; i < report->total_count; i++)
        if (strcmp(report->totals[i].name, name) == 0) return report->totals[i].found;
    ck_abort_msg("there is no total of %s", name);
    return 0;
}

/* With no surplus, the writer and the parsers also agree on where every kind of record ends. */
START_TEST(a_scan_counts_what_was_written) {
    random_world world = random_world_create((random_world_def){.seed = (uint64_t)_i, .size = 15});
    test_dats dats = test_dats_build(world.writer, NULL);
    acb_scan_report report;
    ck_assert_int_eq(test_dats_scan(&dats, &(content_request){.thread_count = 2}, &report, NULL), ACP_OK);
    ck_assert(!report.damaged_count && !report.surplus_count && !report.has_retail_iterations);

    static const char *const kinds[] = {"GfxObjs",         "Setups",           "Palettes",
                                        "SurfaceTextures", "Surfaces",         "Environments",
                                        "DegradeInfos",    "PhysicsScripts",   "LandBlocks",
                                        "LandBlockInfos",  "ParticleEmitters", "most cells in a landblock"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) ck_assert_uint_eq(total_of(&report, kinds[i]), world.size);
    uint64_t vertices = 0, polygons = 0, parts = 0, rooms = 0, visible = 0;
    for (uint32_t i = 0; i < world.size; i++) {
        vertices += world.meshes[i].vertices.count;
        polygons += world.meshes[i].polygons.count;
        parts += world.setups[i].part_ids.count;
        rooms += world.environments[i].rooms.count;
    }
    for (uint32_t i = 0; i < world.size * world.size; i++) visible += world.cells[i].visible_cells.count;
    ck_assert_uint_eq(total_of(&report, "GfxObj vertices"), vertices);
    ck_assert_uint_eq(total_of(&report, "GfxObj drawn polygons"), polygons);
    ck_assert_uint_eq(total_of(&report, "Setup parts"), parts);
    ck_assert_uint_eq(total_of(&report, "rooms"), rooms);
    ck_assert_uint_eq(total_of(&report, "visible entries"), visible);
    ck_assert_uint_eq(total_of(&report, "high-res RenderSurfaces"), world.size / 3);
    test_dats_free(&dats);
    random_world_destroy(&world);
}
END_TEST

START_TEST(a_scan_reports_damage_and_surplus_but_not_references) {
    dat_writer *world = test_world_create();
    dat_set_iteration(world, ACP_DAT_PORTAL, 2072);
    dat_set_iteration(world, ACP_DAT_CELL, 982);
    add_quad_mesh(world, 0x01000001, 0x08000099);
    add_quad_mesh(world, 0x01000002, 0x08000099);
    buffer_append(&dat_find_written(world, ACP_DAT_PORTAL, 0x01000002)->bytes, "12345", 5);
    dat_add_raw(world, ACP_DAT_PORTAL, 0x06000001, &(uint32_t){0x06000001}, sizeof(uint32_t));
    test_dats dats = test_dats_build(world, NULL);
    watcher seen = {0};
    acb_scan_report report;
    ck_assert_int_eq(
        test_dats_scan(&dats, &(content_request){.observer = {NULL, watch_problem, &seen}}, &report, NULL),
        ACP_OK);
    ck_assert(report.damaged_count == 1 && report.surplus_count == 1 && report.has_retail_iterations);
    acp_problem expected[] = {kept_in_part(ACP_DAT_PORTAL, 0x01000002, ACP_CAUSE_SURPLUS_BYTES, 5),
                              left_out(ACP_DAT_PORTAL, 0x06000001, ACP_CAUSE_TOO_SHORT, 0)};
    ck_assert(seen.problems.size == sizeof expected &&
              same_bytes(seen.problems.bytes, expected, sizeof expected));
    buffer_free(&seen.problems);
    test_dats_free(&dats);
    dat_writer_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_bytes_do_not_depend_on_the_threads, 0, 2);
    tcase_add_test(tests, the_pack_records_each_file);
    tcase_add_test(tests, the_observer_and_the_report_agree_with_the_pack);
    tcase_add_loop_test(tests, a_strict_bake_fails_on_any_problem, 0, 2);
    tcase_add_loop_test(tests, a_run_can_be_cancelled_at_any_report, 0, MODE_COUNT);
    tcase_add_loop_test(tests, a_failed_read_or_write_is_never_taken_for_a_problem, 0, MODE_COUNT);
    tcase_add_loop_test(tests, each_failed_allocation_gives_an_error_and_no_leak, 0, MODE_COUNT);
    tcase_add_loop_test(tests, a_scan_counts_what_was_written, 0, 4);
    tcase_add_test(tests, a_scan_reports_damage_and_surplus_but_not_references);
}
