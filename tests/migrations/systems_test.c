/* Players' file systems and hosts, through stand-ins for them. */
#include "acpack.h"
#include "baker/install/install.h"
#include "files/threads.h"
#include "format/layout.h"
#include "tests/support/faults/faults.h"
#include "tests/support/test_site.h"

#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* More than any of the baker's threads asks for as its stack. */
static _Thread_local volatile uint8_t host_data[1 << 20];

static void update_to_current(const test_site *site) {
    acb_update_options options = site_update_options(site);
    acp_error error = {0};
    EXPECT_OK(acb_update(&options, NULL, NULL, &error), error);
    site_expect_current(site);
}

enum { SECOND = 1000 * 1000 * 1000 };

static const file_faults systems[] = {
    {.widens_devices = true},
    {.reads_as_windows = true},
    {.refuses_shared_maps = true},
    {.clock_tick = SECOND},
    {.clock_tick = SECOND, .lacks_change_time = true},
    {.clock_tick = SECOND / 100, .lacks_change_time = true},
    {.says_it_is_fat = true, .lacks_change_time = true},
};

/* flip_byte keeps the size and the time of modification. */
START_TEST(every_change_is_noticed_and_mended_without_waiting) {
    host_data[0] = 1;
    test_site site = site_create();
    faults = systems[_i];
    faults.skips_sync = true;
    site_bake(&site);
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_NONE);
    flip_byte(site.files[ACP_DAT_CELL].text, 8);
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_REFRESH);
    update_to_current(&site);
    flip_byte(site.pack.text, PACK_CHUNK_SIZE);
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_REPAIR);
    update_to_current(&site);
    ck_assert_uint_lt(faults.slept_milliseconds, 500);
}
END_TEST

static int32_t patch_once_hashed(void *user, const acb_progress *progress) {
    const char **file = user;
    if (*file && strcmp(progress->phase, "checking") != 0) {
        flip_byte(*file, 8);
        *file = NULL;
    }
    return 0;
}

START_TEST(a_patch_during_a_bake_on_fat_is_noticed_afterwards) {
    test_site site = site_create();
    faults = (file_faults){.clock_tick = SECOND, .lacks_change_time = true};
    const char *file = site.files[ACP_DAT_CELL].text;
    acb_bake_options options = site_bake_options(&site);
    options.observer = (acb_observer){.on_progress = patch_once_hashed, .user = (void *)&file};
    ck_assert_int_eq(acb_bake(&options, NULL, NULL), ACP_OK);
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_REFRESH);
}
END_TEST

typedef struct overwrite {
    const char *phase, *file;
} overwrite;

/* With the same bytes, so that nothing but the write itself can give it away. */
static int32_t overwrite_once(void *user, const acb_progress *progress) {
    overwrite *plan = user;
    if (!plan->file || strcmp(progress->phase, plan->phase) != 0) return 0;
    FILE *stream = fopen(plan->file, "r+b");
    REQUIRE(stream && fputc(PACK_MAGIC[0], stream) != EOF && fclose(stream) == 0);
    plan->file = NULL;
    return 0;
}

START_TEST(an_update_whose_pack_is_written_over_fails) {
    static const char *const phases[] = {"checking", "migrating", "textures"};
    test_site site = site_create();
    site_prepare(&site, _i == 2 ? ACB_ACTION_REFRESH : ACB_ACTION_MIGRATE);
    acb_update_options options = site_update_options(&site);
    options.observer =
        (acb_observer){.on_progress = overwrite_once, .user = &(overwrite){phases[_i], site.pack.text}};
    acp_error error = {0};
    EXPECT_FAILURE(acb_update(&options, NULL, NULL, &error), error, ACP_BUSY, "changed while");
    update_to_current(&site);
}
END_TEST

static const input_file *read_again;
static int open_count;

/* Stands for a second thread that reads while the first is reading. */
static int read_meanwhile(file_call call) {
    open_count += call == CALL_OPEN;
    const input_file *file = read_again;
    if (call != CALL_READ || !file) return 0;
    read_again = NULL;
    char byte;
    REQUIRE(file->read(file, 0, &byte, 1, NULL) == ACP_OK);
    return 0;
}

START_TEST(readers_get_a_descriptor_each_where_reads_take_turns) {
    test_site site = site_create();
    game_install install;
    ck_assert_int_eq(install_open(&install, site.dats.text, NULL), ACP_OK);
    faults = (file_faults){.before_call = read_meanwhile, .reads_as_windows = _i};
    const input_file *file = install.files[ACP_DAT_PORTAL];
    for (int round = 0; round < 3; round++) {
        read_again = file;
        char magic[2];
        ck_assert_int_eq(file->read(file, DAT_HEADER_OFFSET, magic, sizeof magic, NULL), ACP_OK);
        ck_assert_mem_eq(magic, "BT", sizeof magic);
    }
    ck_assert_int_eq(open_count, _i ? 2 : 0);
    install_close(&install);
}
END_TEST

START_TEST(a_pack_that_cannot_be_mapped_says_so) {
    test_site site = site_create();
    site_bake(&site);
    faults.refuses_all_maps = true;
    acp_error error;
    EXPECT_FAILURE(acp_open(site.pack.text, &error) ? ACP_OK : error.code, error, ACP_OUT_OF_MEMORY,
                   "range of addresses");
}
END_TEST

START_TEST(the_count_of_processors_follows_the_affinity) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    ck_assert_uint_eq(processor_count(), 1);
}
END_TEST

/* ---- Windows' renames ---- */

static uint64_t held_milliseconds;

static int block_rename(file_call call) {
    return call == CALL_RENAME && faults.slept_milliseconds < held_milliseconds ? EPERM : 0;
}

static acp_result bake_while_held(const test_site *site, uint64_t milliseconds, bool by_scanner,
                                  acb_observer observer, acp_error *error) {
    faults = (file_faults){.before_call = block_rename,
                           .renames_as_windows = true,
                           .skips_sleep = true,
                           .holds_new_file = by_scanner};
    held_milliseconds = milliseconds;
    acb_bake_options options = site_bake_options(site);
    options.observer = observer;
    return acb_bake(&options, NULL, error);
}

static int32_t cancel_waiting(void *user, const acb_progress *progress) {
    (void)user;
    return strcmp(progress->phase, "waiting") == 0;
}

START_TEST(a_held_file_is_waited_for_and_its_holder_is_named) {
    test_site site = site_create();
    site_prepare(&site, ACB_ACTION_REFRESH);
    buffer old = read_file(site.pack.text);
    acb_observer none = {0}, impatient = {.on_progress = cancel_waiting};
    acp_error error = {0};
    EXPECT_FAILURE(bake_while_held(&site, 40000, false, none, &error), error, ACP_BUSY, "close the game");
    EXPECT_FAILURE(bake_while_held(&site, 40000, true, none, &error), error, ACP_BUSY, "virus scanner");
    ck_assert(!strstr(error.message, "close the game"));
    ck_assert_int_eq(bake_while_held(&site, 40000, true, impatient, &error), ACP_CANCELLED);
    ck_assert_int_eq(chmod(site.pack.text, 0444), 0);
    EXPECT_FAILURE(bake_while_held(&site, 40000, false, none, &error), error, ACP_IO_ERROR, "read-only");
    ck_assert_uint_lt(faults.slept_milliseconds, 500);
    ck_assert(file_holds(site.pack.text, old) && !file_exists(site.partial.text));

    ck_assert_int_eq(chmod(site.pack.text, 0644), 0);
    EXPECT_OK(bake_while_held(&site, 25000, true, none, &error), error);
    site_expect_current(&site);
    buffer_free(&old);
}
END_TEST

/* ---- Other users ---- */

static int32_t refuse_reading(void *user, const acb_progress *progress) {
    (void)user, (void)progress;
    return 1;
}

/* Private to their owner, or in a directory where only the owner may remove them. Only root can be two users;
 * any other makes do with leftovers that it may not read. */
START_TEST(another_users_leftovers_block_no_one) {
    test_site site = site_create();
    site_bake(&site);
    write_file(site.partial.text, "half", 4);
    mode_t mode = _i && getuid() == 0 ? 0644 : 0;
    REQUIRE(unlink(site.pack.text) == 0 && chmod(site.packs.text, _i ? 01777 : 0777) == 0);
    REQUIRE(chmod(site.partial.text, mode) == 0 && chmod(site.stamp.text, mode) == 0);
    site_drop_privileges(&site);
    acb_update_options options = {.dat_directory = "game", .pack_path = "packs/world.acpack"};
    acp_error error = {0};
    EXPECT_OK(acb_update(&options, NULL, NULL, &error), error);
    options.observer.on_progress = refuse_reading;
    EXPECT_OK(acb_update(&options, NULL, NULL, &error), error);
    restore_privileges();
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_NONE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_change_is_noticed_and_mended_without_waiting, 0, COUNT_OF(systems));
    tcase_add_test(tests, a_patch_during_a_bake_on_fat_is_noticed_afterwards);
    tcase_add_loop_test(tests, an_update_whose_pack_is_written_over_fails, 0, 3);
    tcase_add_loop_test(tests, readers_get_a_descriptor_each_where_reads_take_turns, 0, 2);
    tcase_add_test(tests, a_pack_that_cannot_be_mapped_says_so);
    tcase_add_test(tests, the_count_of_processors_follows_the_affinity);
    tcase_add_test(tests, a_held_file_is_waited_for_and_its_holder_is_named);
    tcase_add_loop_test(tests, another_users_leftovers_block_no_one, 0, 2);
}
