/* Kills, failures and cancellations at every point: the old pack is whole, or the new one is. */
#include "tests/support/faults/faults.h"
#include "tests/support/test_site.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* Actions stand for themselves, and this one for acb_bake over an old pack. */
enum { PLAIN_BAKE = ACB_ACTION_NONE, SCENE_COUNT = ACB_ACTION_REPAIR + 1 };

typedef struct scene {
    test_site site;
    bool is_plain_bake;
    buffer old, fresh; /* `old` is empty when there is no pack */
} scene;

static scene scene_create(int kind) {
    scene made = {.site = site_create(), .is_plain_bake = kind == PLAIN_BAKE};
    site_prepare(&made.site, made.is_plain_bake ? ACB_ACTION_REFRESH : (acb_action)kind);
    if (kind != ACB_ACTION_BAKE) made.old = read_file(made.site.pack.text);
    made.fresh = site_fresh_pack(&made.site);
    return made;
}

static void scene_reset(const scene *stage) {
    faults = (file_faults){.skips_sync = true};
    unlink(stage->site.pack.text);
    unlink(stage->site.stamp.text);
    if (stage->old.size) write_file(stage->site.pack.text, stage->old.bytes, stage->old.size);
}

static void scene_free(scene *stage) {
    buffer_free(&stage->old);
    buffer_free(&stage->fresh);
}

/* On one thread, so that every run makes its reads in the same order. */
static acp_result play(const scene *stage, acb_observer observer, acp_error *error) {
    const test_site *site = &stage->site;
    acb_bake_options bake = {site->dats.text, site->pack.text, .thread_count = 1, .observer = observer};
    acb_update_options update = {site->pack.text, site->dats.text, .thread_count = 1, .observer = observer};
    return stage->is_plain_bake ? acb_bake(&bake, NULL, error) : acb_update(&update, NULL, NULL, error);
}

static bool has_old_pack(const scene *stage) {
    const char *pack = stage->site.pack.text;
    return stage->old.size ? file_holds(pack, stage->old) : !file_exists(pack);
}

static void expect_recovery(const scene *stage) {
    faults = (file_faults){.skips_sync = true};
    acb_update_options options = site_update_options(&stage->site);
    acp_error error = {0};
    EXPECT_OK(acb_update(&options, NULL, NULL, &error), error);
    ck_assert(file_holds(stage->site.pack.text, stage->fresh));
    ck_assert_uint_eq(count_entries(stage->site.packs.text), 2);
}

/* The fault comes at the call of this kind and number, counted from 1. A cause of 0 kills. */
static struct {
    file_call call;
    _Atomic int calls_left;
    int cause;
} trap;

static int spring_trap(file_call call) {
    if (call != trap.call || --trap.calls_left != 0) return 0;
    if (!trap.cause) raise(SIGKILL);
    return trap.cause;
}

static void set_trap(const scene *stage, file_call call, int number, int cause) {
    scene_reset(stage);
    trap.call = call;
    trap.calls_left = number;
    trap.cause = cause;
    faults.before_call = spring_trap;
}

static const file_call changing_calls[] = {CALL_WRITE, CALL_SYNC,        CALL_RENAME,
                                           CALL_OPEN,  CALL_OPEN_DIRECT, CALL_SYNC_DIRECTORY};

static bool is_killed_at(const scene *stage, file_call call, int number) {
    set_trap(stage, call, number, 0);
    pid_t child = fork();
    if (child == 0) _exit(play(stage, (acb_observer){0}, NULL));
    int status;
    REQUIRE(waitpid(child, &status, 0) == child);
    ck_assert(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
    return status != 0;
}

START_TEST(a_kill_at_any_call_loses_nothing) {
    scene stage = scene_create(_i);
    int leftover_count = 0;
    for (size_t i = 0; i < COUNT_OF(changing_calls); i++) {
        int number = 1;
        for (; is_killed_at(&stage, changing_calls[i], number); number++) {
            ck_assert(has_old_pack(&stage) || file_holds(stage.site.pack.text, stage.fresh));
            leftover_count += file_exists(stage.site.partial.text);
            expect_recovery(&stage);
        }
        ck_assert_int_gt(number, 1);
    }
    ck_assert_int_gt(leftover_count, 0);
    scene_free(&stage);
}
END_TEST

/* Returns how many of the failures failed the run. The others hit the stamp file or the like. */
static int fail_each_call(const scene *stage, file_call call, int cause, acp_result expected) {
    int failure_count = 0;
    for (int number = 1;; number++) {
        set_trap(stage, call, number, cause);
        acp_error error = {0};
        acp_result result = play(stage, (acb_observer){0}, &error);
        if (trap.calls_left > 0) return failure_count;
        if (result != ACP_OK) EXPECT_FAILURE(result, error, expected, stage->site.root.text);
        bool is_replaced = result == ACP_OK || call == CALL_SYNC_DIRECTORY;
        ck_assert(is_replaced ? file_holds(stage->site.pack.text, stage->fresh) : has_old_pack(stage));
        ck_assert(!file_exists(stage->site.partial.text));
        failure_count += result != ACP_OK;
        expect_recovery(stage);
    }
}

START_TEST(a_failure_of_any_call_loses_nothing) {
    enum { PACK_WRITES = 3 }; /* its sections, its checksums and its header */
    scene stage = scene_create(_i);
    ck_assert_int_eq(fail_each_call(&stage, CALL_WRITE, ENOSPC, ACP_NO_SPACE), PACK_WRITES);
    ck_assert_int_eq(fail_each_call(&stage, CALL_WRITE, EIO, ACP_IO_ERROR), PACK_WRITES);
    ck_assert_int_eq(fail_each_call(&stage, CALL_SYNC, ENOSPC, ACP_NO_SPACE), 1);
    ck_assert_int_eq(fail_each_call(&stage, CALL_RENAME, EACCES, ACP_IO_ERROR), 1);
    ck_assert_int_eq(fail_each_call(&stage, CALL_SYNC_DIRECTORY, EIO, ACP_IO_ERROR), 1);
    ck_assert_int_gt(fail_each_call(&stage, CALL_OPEN, EMFILE, ACP_IO_ERROR), 0);
    /* A read that fails must not pass for a damaged record. */
    if (_i == ACB_ACTION_REFRESH) ck_assert_int_gt(fail_each_call(&stage, CALL_READ, EIO, ACP_IO_ERROR), 0);
    scene_free(&stage);
}
END_TEST

static int32_t cancel_at_zero(void *user, const acb_progress *progress) {
    (void)progress;
    return --*(int *)user == 0;
}

START_TEST(cancelling_at_any_report_changes_nothing) {
    scene stage = scene_create(_i);
    int number = 1;
    for (;; number++) {
        scene_reset(&stage);
        int reports_left = number;
        acp_error error = {0};
        acp_result result = play(&stage, (acb_observer){cancel_at_zero, .user = &reports_left}, &error);
        if (reports_left > 0) break;
        EXPECT_FAILURE(result, error, ACP_CANCELLED, "cancelled");
        ck_assert(has_old_pack(&stage) && !file_exists(stage.site.partial.text));
    }
    ck_assert_int_gt(number, 3);
    ck_assert(file_holds(stage.site.pack.text, stage.fresh));
    scene_free(&stage);
}
END_TEST

static char spelled[64];

static bool maps_a_pack(void) {
    buffer maps = read_file("/proc/self/maps");
    bool found = strstr((const char *)maps.bytes, "world.acpack");
    buffer_free(&maps);
    return found;
}

static int spell(file_call call) {
    if (call == CALL_RENAME) REQUIRE(!maps_a_pack());
    if (call != CALL_READ && call != CALL_OPEN && call != CALL_OPEN_DIRECT)
        spelled[strlen(spelled)] = (char)call;
    return 0;
}

START_TEST(the_pack_is_written_synced_and_unmapped_before_the_rename) {
    scene stage = scene_create(_i);
    site_plan(&stage.site);
    faults.before_call = spell;
    ck_assert_int_eq(play(&stage, (acb_observer){0}, NULL), ACP_OK);
    ck_assert_str_eq(spelled, "wwwsndw"); /* the last write is the stamp's */
    scene_free(&stage);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_kill_at_any_call_loses_nothing, 0, SCENE_COUNT);
    tcase_add_loop_test(tests, a_failure_of_any_call_loses_nothing, 0, SCENE_COUNT);
    tcase_add_loop_test(tests, cancelling_at_any_report_changes_nothing, 0, SCENE_COUNT);
    tcase_add_loop_test(tests, the_pack_is_written_synced_and_unmapped_before_the_rename, 0, SCENE_COUNT);
}
