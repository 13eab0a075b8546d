/* Hints, on a disk that answers only when the test lets it. A call that waits for that disk fails the test.
 */
#include "loader/pack/pack.h"
#include "tests/support/allocations.h"
#include "tests/support/faults/faults.h"
#include "tests/support/frame_client.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CAPACITY = 1024, MOST_BYTES = 1 << 24, THREADS = 4 };

/* More than a small stack would have room for. */
static _Thread_local volatile uint8_t host_data[1 << 20];
static _Thread_local bool is_caller;

static test_pack baked; /* for looking things up without touching the other */
static uint8_t *mapped;
static acp_pack *pack;

static acp_landblock landblock; /* the one with the most cells */
static uint32_t mesh_ids[CAPACITY], cell_ids[CAPACITY];
static acp_texture_need textures[CAPACITY];
static acp_needs needs = {mesh_ids, textures, cell_ids, .mesh_capacity = CAPACITY, CAPACITY, CAPACITY};

/* ---- The disk ---- */

static atomic_bool is_busy, requested[MOST_BYTES];
static atomic_uint request_count;
static sigset_t blocked_signals;

static void request(const void *bytes, size_t size) {
    REQUIRE(!is_caller && !host_data[0]);
    pthread_sigmask(SIG_BLOCK, NULL, request_count ? NULL : &blocked_signals);
    request_count++;
    while (is_busy && !hint_queue_is_closing(pack->hints)) sched_yield();
    size_t start = (size_t)((const uint8_t *)bytes - mapped);
    REQUIRE(start <= baked.bytes.size && size <= baked.bytes.size - start);
    for (size_t i = 0; i < size; i++)
        atomic_store_explicit(&requested[start + i], true, memory_order_relaxed);
}

/* For bytes of `baked`. If they are never asked for, the test's time runs out. */
static void await_request(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        while (!requested[(size_t)((const uint8_t *)bytes - baked.bytes.bytes) + i]) sched_yield();
}

static void await_geometry(const acp_geometry *geometry) {
    await_request(geometry->vertices, geometry->vertex_count * sizeof *geometry->vertices);
    await_request(geometry->indices, geometry->index_count * sizeof *geometry->indices);
}

static void await_texels(uint32_t id) {
    const void *found;
    REQUIRE(pack_find(baked.pack, ACP_KIND_TEXTURE, id, &found, &(uint32_t){0}) == ACP_OK);
    const pack_texture *texture = found;
    const uint8_t *texels = reader_unchecked(&baked.pack->reader, SECTION_TEXELS);
    await_request(texels + texture->texels_offset, texture->texels_size);
}

static void await_needs(void) {
    acp_mesh mesh;
    acp_cell cell;
    for (uint32_t i = 0; i < needs.texture_count; i++) await_texels(textures[i].id);
    for (uint32_t i = 0; i < needs.mesh_count; i++) {
        REQUIRE(acp_find_mesh(baked.pack, mesh_ids[i], &mesh) == ACP_OK);
        await_geometry(&mesh.geometry);
    }
    for (uint32_t i = 0; i < needs.cell_count; i++) {
        REQUIRE(acp_find_cell(baked.pack, cell_ids[i], &cell) == ACP_OK);
        await_geometry(&cell.geometry);
    }
}

static void await_landblock(void) {
    await_request(landblock.terrain, sizeof *landblock.terrain);
}

/* ---- Tests ---- */

static void open_pack(void) {
    baked = test_data_open("basic");
    acp_landblock next;
    for (uint32_t i = 0, id; acp_id_at(baked.pack, ACP_KIND_LANDBLOCK, i, &id) == ACP_OK; i++)
        if (acp_find_landblock(baked.pack, id, &next) == ACP_OK && next.terrain &&
            next.cell_count > landblock.cell_count)
            landblock = next;
    ck_assert_int_eq(acp_landblock_needs(baked.pack, &landblock, &needs), ACP_OK);
    ck_assert(needs.mesh_count && needs.texture_count && needs.cell_count && baked.bytes.size <= MOST_BYTES);

    mapped = mmap(NULL, baked.bytes.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_ptr_ne(mapped, MAP_FAILED);
    pack = acp_open_memory(memcpy(mapped, baked.bytes.bytes, baked.bytes.size), baked.bytes.size, NULL);
    ck_assert_ptr_nonnull(pack);
    is_caller = true;
    faults.before_prefetch = request;
}

static void close_pack(void) {
    acp_close(pack);
    munmap(mapped, baked.bytes.size);
    test_pack_close(&baked);
}

/* Leaves the pack's thread within a request for one texture, with nothing else to do. */
static void stall_the_thread(void) {
    is_busy = true;
    acp_needs one = {.textures = textures, .texture_capacity = 1, .texture_count = 1};
    ck_assert_int_eq(acp_prefetch_needs(pack, &one), ACP_OK);
    while (!request_count) sched_yield();
}

static void *give_hints(void *unused) {
    is_caller = true;
    REQUIRE(acp_prefetch_needs(pack, &needs) == ACP_OK);
    REQUIRE(acp_prefetch_landblock(pack, landblock.id) == ACP_OK);
    return unused;
}

START_TEST(hints_return_while_the_disk_is_busy_and_no_page_is_in_memory) {
    stall_the_thread();
    ck_assert_int_eq(mprotect(mapped, baked.bytes.size, PROT_NONE), 0);
    allocations_start();
    give_hints(NULL);
    ck_assert_uint_eq(allocations_stop().count, 0);
    ck_assert_int_eq(mprotect(mapped, baked.bytes.size, PROT_READ), 0);
    is_busy = false;
    await_needs();
    await_landblock();
}
END_TEST

START_TEST(a_landblock_is_not_found_once_the_index_has_been_read) {
    uint32_t absent = landblock.id;
    acp_landblock found;
    while (acp_find_landblock(pack, absent, &found) == ACP_OK) absent -= 1 << 16;
    ck_assert_int_eq(acp_prefetch_landblock(pack, absent), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_prefetch_landblock(pack, with_number(landblock.id, 0x0100)), ACP_OK);
    await_landblock();
}
END_TEST

START_TEST(changes_come_while_the_disk_is_busy_and_what_they_name_is_asked_for) {
    static acp_change changes[CAPACITY];
    is_busy = true;
    frame_client client = client_open(pack, (acp_world_options){0}, BOUND_SINGLY);
    acp_view view = view_towards(landblock.id, (acp_vector){96, 90, 500}, (acp_vector){0, 0.1f, -1},
                                 ACP_VIEW_CUTAWAY | ACP_VIEW_UNCULLED);
    ck_assert_int_eq(acp_build_frame(client.world, &view, NULL, 0, &client.frame, NULL), ACP_OK);
    /* What the frame has read already needs no hint. */
    bool was_read[CAPACITY] = {0};
    for (uint32_t i = 0;
         i < acp_count(pack, ACP_KIND_MESH) + READER_COUNT(&pack->reader, SECTION_SHAPES, pack_shape); i++)
        was_read[i] = once_done(pack->valid_geometry, i);
    uint32_t count = 0, texture_count = 0, geometry_count = 0;
    while (client_take_change(&client, ACP_ONLY_MISSED, &changes[count])) REQUIRE(++count < CAPACITY);
    is_busy = false;
    for (const acp_change *change = changes; change < changes + count; change++) {
        if (change->kind == ACP_CHANGE_TEXTURE) {
            await_texels(change->texture.id);
            texture_count++;
        } else if (change->kind == ACP_CHANGE_GEOMETRY && !was_read[change->resource]) {
            await_request(baked.bytes.bytes + ((const uint8_t *)change->geometry.vertices - mapped),
                          change->geometry.vertex_count * sizeof(acp_vertex));
            geometry_count++;
        }
    }
    ck_assert(texture_count && geometry_count);
    client_close(&client);
}
END_TEST

START_TEST(a_full_queue_drops_hints_and_later_takes_them_again) {
    stall_the_thread();
    give_hints(NULL);
    /* These would take the place of the others, if anything did. */
    acp_needs absent = {.mesh_ids = &(uint32_t){0}, .mesh_capacity = 1, .mesh_count = 1};
    for (uint32_t i = 0; i < 2 * HINT_QUEUE_CAPACITY; i++)
        REQUIRE(acp_prefetch_needs(pack, &absent) == ACP_OK);
    is_busy = false;
    await_needs();
    await_landblock();

    atomic_bool *terrain = &requested[(const uint8_t *)landblock.terrain - baked.bytes.bytes];
    for (*terrain = false; !*terrain; sched_yield()) acp_prefetch_landblock(pack, landblock.id);
}
END_TEST

START_TEST(closing_waits_for_one_request_and_not_for_the_rest) {
    /* A texture that lies before the last cannot join its range, so the thread stalls with more to do. */
    acp_texture_need first = textures[0], last = textures[needs.texture_count - 1];
    acp_texture_need scattered[] = {last, first, last, first};
    is_busy = true;
    acp_prefetch_needs(pack, &(acp_needs){.textures = scattered, .texture_capacity = 4, .texture_count = 4});
    while (!request_count) sched_yield();
    ck_assert_int_eq(mprotect(mapped, baked.bytes.size, PROT_NONE), 0);
    acp_close(pack);
    pack = NULL;
    ck_assert_uint_eq(request_count, 1);
}
END_TEST

START_TEST(many_threads_may_give_the_first_hint) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) REQUIRE(pthread_create(&threads[i], NULL, give_hints, NULL) == 0);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    await_needs();
    await_landblock();
}
END_TEST

START_TEST(the_thread_takes_no_signal_but_for_its_own_faults) {
    stall_the_thread();
    static const int sent[] = {SIGINT, SIGTERM, SIGHUP, SIGCHLD, SIGALRM, SIGUSR1, SIGPIPE};
    sigset_t callers;
    pthread_sigmask(SIG_BLOCK, NULL, &callers);
    for (size_t i = 0; i < COUNT_OF(sent); i++)
        ck_assert(sigismember(&blocked_signals, sent[i]) && !sigismember(&callers, sent[i]));
    ck_assert(!sigismember(&blocked_signals, SIGBUS) && !sigismember(&blocked_signals, SIGSEGV));
}
END_TEST

/* ThreadSanitizer and qemu cannot start a thread in the child of a process that has several. */
static bool child_can_start_threads(void) {
    extern __attribute__((weak)) void start_thread_sanitizer(void) __asm__("__tsan_init");
    return !start_thread_sanitizer && !strstr(TEST_PROGRAMS, "emulated");
}

/* The child only closes, or first gives hints of its own. */
START_TEST(a_forked_child_does_without_its_parents_thread) {
    stall_the_thread();
    pid_t child = fork();
    if (child == 0) {
        is_busy = false;
        if (_i && child_can_start_threads()) {
            give_hints(NULL);
            await_landblock();
        }
        acp_close(pack);
        _exit(0);
    }
    int status;
    ck_assert(waitpid(child, &status, 0) == child && status == 0);
}
END_TEST

START_TEST(a_hint_is_dropped_when_memory_runs_out_and_the_next_tries_again) {
    allocations_start_failing((uint64_t)_i);
    acp_result result = acp_prefetch_landblock(pack, landblock.id);
    allocation_totals totals = allocations_stop();
    ck_assert(result == ACP_OK && totals.failed_count == 1 && totals.live_count == 0 && !pack->hints);
    give_hints(NULL);
    await_landblock();
}
END_TEST

START_TEST(a_hint_is_dropped_when_no_thread_can_start) {
    pthread_attr_t too_large;
    pthread_attr_init(&too_large);
    ck_assert(pthread_attr_setstacksize(&too_large, SIZE_MAX / 16 * 15) == 0 &&
              pthread_setattr_default_np(&too_large) == 0);
    pthread_attr_destroy(&too_large);
    give_hints(NULL);
    ck_assert_ptr_null(pack->hints);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_pack, close_pack);
    tcase_add_test(tests, hints_return_while_the_disk_is_busy_and_no_page_is_in_memory);
    tcase_add_test(tests, a_landblock_is_not_found_once_the_index_has_been_read);
    tcase_add_test(tests, changes_come_while_the_disk_is_busy_and_what_they_name_is_asked_for);
    tcase_add_test(tests, a_full_queue_drops_hints_and_later_takes_them_again);
    tcase_add_test(tests, closing_waits_for_one_request_and_not_for_the_rest);
    tcase_add_test(tests, many_threads_may_give_the_first_hint);
    tcase_add_test(tests, the_thread_takes_no_signal_but_for_its_own_faults);
    tcase_add_loop_test(tests, a_forked_child_does_without_its_parents_thread, 0, 2);
    tcase_add_loop_test(tests, a_hint_is_dropped_when_memory_runs_out_and_the_next_tries_again, 1, 3);
    tcase_add_test(tests, a_hint_is_dropped_when_no_thread_can_start);
}
