/* Two runs on one output, and what a dead one leaves. */
#include "tests/support/faults/faults.h"
#include "tests/support/test_site.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int32_t stop_while_saving(void *user, const acb_progress *progress) {
    if (strcmp(progress->phase, "saving") == 0 && (*(int *)user)++ == 0) raise(SIGSTOP);
    return 0;
}

/* A bake in another process, stopped with its pack written but not yet in place. */
static pid_t start_rival(const test_site *site) {
    pid_t rival = fork();
    if (rival == 0) {
        int report_count = 0;
        acb_bake_options options = site_bake_options(site);
        options.observer = (acb_observer){.on_progress = stop_while_saving, .user = &report_count};
        _exit(acb_bake(&options, NULL, NULL));
    }
    int status;
    REQUIRE(waitpid(rival, &status, WUNTRACED) == rival && WIFSTOPPED(status));
    return rival;
}

static int end_rival(pid_t rival, int signal_number) {
    int status;
    REQUIRE(kill(rival, signal_number) == 0 && waitpid(rival, &status, 0) == rival);
    return status;
}

static int32_t release_rival(void *user, const acb_progress *progress) {
    pid_t *rival = user;
    if (strcmp(progress->phase, "waiting") != 0 || !*rival) return 0;
    REQUIRE(end_rival(*rival, SIGCONT) == 0);
    *rival = 0;
    return 0;
}

START_TEST(a_second_run_waits_and_finds_the_work_done) {
    test_site site = site_create();
    site_prepare(&site, ACB_ACTION_REFRESH);
    pid_t rival = start_rival(&site);
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_REFRESH);
    acb_update_options options = site_update_options(&site);
    options.observer = (acb_observer){.on_progress = release_rival, .user = &rival};
    acb_plan plan;
    acb_report report;
    acp_error error = {0};
    EXPECT_OK(acb_update(&options, &plan, &report, &error), error);
    ck_assert(rival == 0 && plan.action == ACB_ACTION_NONE && report.output_size > 0);
    site_expect_current(&site);
}
END_TEST

static int32_t cancel(void *user, const acb_progress *progress) {
    (void)user, (void)progress;
    return 1;
}

START_TEST(a_stalled_run_is_reported_and_not_disturbed) {
    test_site site = site_create();
    site_bake(&site);
    pid_t rival = start_rival(&site);
    faults.skips_sleep = true;
    acb_bake_options bake = site_bake_options(&site);
    acp_error error = {0};
    EXPECT_FAILURE(acb_bake(&bake, NULL, &error), error, ACP_BUSY, "another run");
    bake.observer.on_progress = cancel;
    ck_assert_int_eq(acb_bake(&bake, NULL, NULL), ACP_CANCELLED);
    /* With nothing to do, an update needs no lock, and its sweep passes over a live run. */
    acb_update_options update = site_update_options(&site);
    EXPECT_OK(acb_update(&update, NULL, NULL, &error), error);
    ck_assert_int_eq(end_rival(rival, SIGCONT), 0);
    site_expect_current(&site);
}
END_TEST

START_TEST(a_dead_runs_leftover_is_swept_by_any_next_run) {
    test_site site = site_create();
    site_bake(&site);
    end_rival(start_rival(&site), SIGKILL);
    ck_assert(file_exists(site.partial.text));
    acb_update_options update = site_update_options(&site);
    if (_i)
        site_bake(&site);
    else
        ck_assert_int_eq(acb_update(&update, NULL, NULL, NULL), ACP_OK);
    site_expect_current(&site);
}
END_TEST

START_TEST(another_users_leftover_blocks_no_one) {
    test_site site = site_create();
    end_rival(start_rival(&site), SIGKILL);
    REQUIRE(chmod(site.partial.text, 0444) == 0 && chmod(site.packs.text, 0777) == 0);
    site_drop_privileges(&site);
    acb_bake_options options = {.dat_directory = "game", .output_path = "packs/world.acpack"};
    acp_error error = {0};
    EXPECT_OK(acb_bake(&options, NULL, &error), error);
    restore_privileges();
    site_expect_current(&site);
}
END_TEST

START_TEST(a_run_whose_file_was_taken_away_puts_nothing_in_place) {
    test_site site = site_create();
    pid_t rival = start_rival(&site);
    unlink(site.partial.text);
    write_file(site.partial.text, "half", 4);
    ck_assert_int_eq(WEXITSTATUS(end_rival(rival, SIGCONT)), ACP_BUSY);
    ck_assert(!file_exists(site.pack.text) && file_exists(site.partial.text));
}
END_TEST

START_TEST(many_runs_at_once_all_succeed) {
    enum { RUN_COUNT = 12 };
    test_site site = site_create();
    site_prepare(&site, ACB_ACTION_MIGRATE);
    acb_bake_options bake = site_bake_options(&site);
    acb_update_options update = site_update_options(&site);
    for (int i = 0; i < RUN_COUNT; i++)
        if (fork() == 0) _exit(i % 2 ? acb_bake(&bake, NULL, NULL) : acb_update(&update, NULL, NULL, NULL));
    for (int i = 0, status; i < RUN_COUNT; i++) {
        REQUIRE(wait(&status) > 0);
        ck_assert_int_eq(status, 0);
    }
    site_expect_current(&site);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_second_run_waits_and_finds_the_work_done);
    tcase_add_test(tests, a_stalled_run_is_reported_and_not_disturbed);
    tcase_add_loop_test(tests, a_dead_runs_leftover_is_swept_by_any_next_run, 0, 2);
    tcase_add_test(tests, another_users_leftover_blocks_no_one);
    tcase_add_test(tests, a_run_whose_file_was_taken_away_puts_nothing_in_place);
    tcase_add_test(tests, many_runs_at_once_all_succeed);
}
