/* Signals, limits, terminals, and streams that fail. */
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const char basic[] = TEST_DATA "/basic", oddities[] = TEST_DATA "/oddities";
static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

/* The pack is still that of the basic set, and has nothing beside it but its stamp. */
static void expect_untouched(const char *pack) {
    expect_exit(0, ACBAKE("status", "--dat-dir", basic, pack, "--verify"));
    char pattern[sizeof(path) + 1];
    snprintf(pattern, sizeof pattern, "%s*", pack);
    glob_t found;
    ck_assert_int_eq(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 1; i < found.gl_pathc; i++) ck_assert_str_eq(found.gl_pathv[i] + strlen(pack), ".stamp");
    globfree(&found);
}

static bool is_waiting(pid_t process) {
    char name[64], state = 0;
    snprintf(name, sizeof name, "/proc/%d/stat", (int)process);
    FILE *file = fopen(name, "r");
    REQUIRE(file && fscanf(file, "%*d %*s %c", &state) == 1 && state != 'Z');
    fclose(file);
    return state == 'S';
}

/* Starts a program whose stdout is a full pipe of blank space, and waits until it is held up there. */
static running start_held(const char *const *words, int pipe_flags, int *output) {
    int ends[2];
    ck_assert_int_eq(pipe2(ends, O_CLOEXEC), 0);
    ck_assert_int_eq(fcntl(ends[1], F_SETFL, O_NONBLOCK), 0);
    while (write(ends[1], "                ", 16) > 0) continue;
    ck_assert_int_eq(fcntl(ends[1], F_SETFL, pipe_flags), 0);
    running program = start_program(words, (surroundings){.output = ends[1]});
    close(ends[1]);
    while (!is_waiting(program.process)) usleep(1000);
    *output = ends[0];
    return program;
}

/* Ends with a zero byte. */
static buffer drain(int stream) {
    buffer text = {0};
    char piece[4096];
    for (ssize_t size; (size = read(stream, piece, sizeof piece)) > 0;)
        buffer_append(&text, piece, (size_t)size);
    buffer_append(&text, "", 1);
    close(stream);
    return text;
}

static void expect_cancelled(const char *const *words, int number) {
    int output;
    running program = start_held(words, 0, &output);
    kill(program.process, number);
    buffer text = drain(output);
    ck_assert_int_eq(finish_program(&program).status, 128 + number);
    json_t *events = parse_lines((const char *)text.bytes);
    ck_assert_str_eq(text_at(json_array_get(events, json_array_size(events) - 1), "e"), "error");
    json_decref(events);
    buffer_free(&text);
}

START_TEST(a_signal_cancels_and_keeps_the_old_pack) {
    signal(SIGHUP, SIG_DFL);
    path pack = bake_test_data("basic");
    expect_cancelled(ACBAKE("bake", "--dat-dir", oddities, "--out", pack.text, "--progress-json"),
                     signals[_i]);
    expect_cancelled(ACBAKE("update", "--dat-dir", oddities, pack.text, "--progress-json"), signals[_i]);
    expect_untouched(pack.text);
}
END_TEST

START_TEST(a_signal_ends_a_reading_command_at_once) {
    path pack = bake_test_data("basic");
    int output;
    running program = start_held(ACBAKE("dump", pack.text), 0, &output);
    kill(program.process, SIGINT);
    ck_assert_int_eq(finish_program(&program).status, 128 + SIGINT);
}
END_TEST

START_TEST(a_hangup_is_ignored_under_nohup) {
    signal(SIGHUP, SIG_IGN);
    path pack = bake_test_data("basic");
    int output;
    running program = start_held(ACBAKE("dump", pack.text), 0, &output);
    kill(program.process, SIGHUP);
    buffer text = drain(output);
    ck_assert_int_eq(finish_program(&program).status, 0);
    buffer_free(&text);
}
END_TEST

START_TEST(a_slow_reader_of_a_non_blocking_pipe_loses_nothing) {
    path pack = bake_test_data("basic");
    int output;
    running program = start_held(ACBAKE("dump", pack.text), O_NONBLOCK, &output);
    buffer text = drain(output);
    ck_assert_int_eq(finish_program(&program).status, 0);
    const char *rows = (const char *)text.bytes + strspn((const char *)text.bytes, " ");
    ck_assert(strcmp(rows, expect_exit(0, ACBAKE("dump", pack.text)).output) == 0);
    buffer_free(&text);
}
END_TEST

static void expect_failure(const char *const *words, surroundings given, const char *part) {
    running program = start_program(words, given);
    ending end = finish_program(&program);
    ck_assert_int_eq(end.status, 1);
    EXPECT_MENTION(end.messages, part);
}

START_TEST(a_file_size_limit_is_a_failure_and_not_a_death) {
    path pack = bake_test_data("basic"), model = path_join(scratch_directory().text, "cell.glb");
    surroundings limited = {.file_size_limit = 4096};
    expect_failure(ACBAKE("bake", "--dat-dir", oddities, "--out", pack.text), limited, "too large");
    expect_untouched(pack.text);
    expect_failure(ACBAKE("dump", pack.text), limited, "standard output: file too large");

    write_file(model.text, "glTF, the old one", 17);
    expect_failure(ACBAKE("export", pack.text, "0001FFFF", "--out", model.text), limited,
                   "cell.glb: file too large");
    buffer kept = read_file(model.text);
    ck_assert_str_eq((const char *)kept.bytes, "glTF, the old one");
    buffer_free(&kept);
    ck_assert_int_eq(unlink(model.text), 0);
    *strrchr(model.text, '/') = 0;
    ck_assert_msg(rmdir(model.text) == 0, "a part of the file was left behind");
}
END_TEST

static int broken_pipe(void) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    close(ends[0]);
    return ends[1];
}

START_TEST(a_failing_stdout_is_reported) {
    path pack = bake_test_data("basic");
    surroundings failing = {.output = _i ? STREAM_CLOSED : open("/dev/full", O_WRONLY)};
    const char *complaint = "cannot write to standard output";
    expect_failure(ACBAKE("--version"), failing, complaint);
    expect_failure(ACBAKE("dump", pack.text), failing, complaint);
    expect_failure(ACBAKE("status", "--dat-dir", oddities, pack.text, "--json"), failing, complaint);
    expect_failure(ACBAKE("bake", "--dat-dir", oddities, "--out", pack.text, "--progress-json"), failing,
                   complaint);
    expect_untouched(pack.text);
}
END_TEST

START_TEST(a_reader_that_has_had_enough_ends_a_command_quietly) {
    path pack = bake_test_data("basic");
    surroundings unread = {.output = broken_pipe()};
    running program = start_program(ACBAKE("dump", pack.text), unread);
    ending end = finish_program(&program);
    ck_assert_int_eq(end.status, 128 + SIGPIPE);
    ck_assert_str_eq(end.messages, "");
    expect_failure(ACBAKE("bake", "--dat-dir", oddities, "--out", pack.text, "--progress-json"), unread,
                   "cannot write to standard output");
    expect_untouched(pack.text);
}
END_TEST

enum { CHANGE_UPDATED, CHANGE_OVERWRITTEN, CHANGE_EMPTIED, CHANGE_COUNT };

START_TEST(a_pack_that_changes_under_a_command_fails_it) {
    dat_writer *world = test_world_create();
    for (uint32_t i = 0; i < 2000; i++) add_color_surface(world, 0x08000001 + i, i);
    path pack = bake_test_world(world);
    buffer other = read_file(bake_test_data("basic").text);
    int output;
    running program = start_held(ACBAKE("dump", pack.text), 0, &output);
    if (_i == CHANGE_UPDATED)
        expect_exit(0, ACBAKE("bake", "--dat-dir", oddities, "--out", pack.text));
    else
        write_file(pack.text, other.bytes, _i == CHANGE_EMPTIED ? 0 : other.size);
    buffer text = drain(output);
    ending end = finish_program(&program);
    ck_assert_int_eq(end.status, _i != CHANGE_UPDATED);
    if (end.status) EXPECT_MENTION(end.messages, "changed while it was being read");
    buffer_free(&text);
    buffer_free(&other);
}
END_TEST

START_TEST(problems_do_not_land_in_the_pack_when_stderr_is_closed) {
    path pack = path_join(scratch_directory().text, "new.acpack");
    running program = start_program(ACBAKE("bake", "--dat-dir", oddities, "--out", pack.text),
                                    (surroundings){.messages = STREAM_CLOSED});
    ck_assert_int_eq(finish_program(&program).status, 0);
    expect_exit(0, ACBAKE("verify", pack.text));
}
END_TEST

static const unsigned short terminal_widths[] = {20, 50, 200};

START_TEST(only_a_terminal_gets_a_bar_and_it_fits) {
    path pack = path_join(scratch_directory().text, "new.acpack");
    const char *const *words = ACBAKE("bake", "--dat-dir", basic, "--out", pack.text);
    ck_assert_str_eq(expect_exit(0, words).messages, "");

    setenv("TERM", "xterm", 1);
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    ck_assert_int_eq(ioctl(screen, TIOCSWINSZ, &(struct winsize){24, terminal_widths[_i], 0, 0}), 0);
    int terminal = open(ptsname(screen), O_RDWR | O_NOCTTY);
    running program = start_program(words, (surroundings){.messages = terminal});
    close(terminal);
    buffer drawn = drain(screen);
    ck_assert_int_eq(finish_program(&program).status, 0);

    EXPECT_MENTION((const char *)drawn.bytes, "% [");
    const char *last = "";
    for (char *line = strtok((char *)drawn.bytes, "\r"); line; line = strtok(NULL, "\r")) {
        ck_assert_uint_lt(strlen(line), terminal_widths[_i]);
        last = line;
    }
    ck_assert_uint_eq(strspn(last, " "), strlen(last));
    buffer_free(&drawn);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_signal_cancels_and_keeps_the_old_pack, 0, COUNT_OF(signals));
    tcase_add_test(tests, a_signal_ends_a_reading_command_at_once);
    tcase_add_test(tests, a_hangup_is_ignored_under_nohup);
    tcase_add_test(tests, a_slow_reader_of_a_non_blocking_pipe_loses_nothing);
    tcase_add_test(tests, a_file_size_limit_is_a_failure_and_not_a_death);
    tcase_add_loop_test(tests, a_failing_stdout_is_reported, 0, 2);
    tcase_add_test(tests, a_reader_that_has_had_enough_ends_a_command_quietly);
    tcase_add_loop_test(tests, a_pack_that_changes_under_a_command_fails_it, 0, CHANGE_COUNT);
    tcase_add_test(tests, problems_do_not_land_in_the_pack_when_stderr_is_closed);
    tcase_add_loop_test(tests, only_a_terminal_gets_a_bar_and_it_fits, 0, COUNT_OF(terminal_widths));
}
