/* The window, on a display of its own (Xvfb), worked with real key presses and mouse moves (xdotool).
 * Nothing here is timed: each step waits for the title or the output to show that it has happened. */
#include "tests/viewer/stage.h"

#include <signal.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 320, HEIGHT = 240, PATIENCE_SECONDS = 120, STEP_MICROSECONDS = 20000 };

#define XDOTOOL(...) expect_exit(0, COMMAND("xdotool", __VA_ARGS__))

static const char acview[] = TEST_PROGRAMS "/acview";
static path sample;

static void bake_sample(void) {
    sample = bake_sample_world();
}

typedef struct session {
    pid_t display;
    running viewer;
    char window[32];
} session;

/* Xvfb picks a free display and writes its number. It ends with the test, even one that fails. */
static pid_t start_display(void) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        execlp("Xvfb", "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               "640x480x24", NULL);
        _exit(1);
    }
    close(ends[1]);
    char name[16] = ":";
    FILE *announcement = fdopen(ends[0], "r");
    ck_assert_msg(fgets(name + 1, sizeof name - 1, announcement), "Xvfb did not start (Debian: xvfb)");
    fclose(announcement);
    name[strcspn(name, "\n")] = 0;
    setenv("DISPLAY", name, 1);
    return process;
}

static void stop_display(pid_t process) {
    kill(process, SIGTERM);
    waitpid(process, NULL, 0);
}

static const char *title_of(const session *user) {
    return run_program(COMMAND("xdotool", "getwindowname", user->window)).output;
}

static const char *capture_of(const session *user, const char *name) {
    static buffer text;
    buffer_free(&text);
    text = read_file(path_join(user->viewer.directory.text, name).text);
    return (const char *)text.bytes;
}

static const char *output_of(const session *user) {
    return capture_of(user, "output");
}

static const char *window_of(const session *user) {
    (void)user;
    return run_program(COMMAND("xdotool", "search", "--name", "^acview: ")).output;
}

static const char *wait_for(const session *user, const char *(*look)(const session *), const char *part) {
    for (time_t start = time(NULL);;) {
        siginfo_t end = {0};
        ck_assert_int_eq(waitid(P_PID, (id_t)user->viewer.process, &end, WEXITED | WNOHANG | WNOWAIT), 0);
        ck_assert_msg(end.si_pid == 0, "acview has ended: %.1000s", capture_of(user, "messages"));
        const char *text = look(user);
        if (strstr(text, part)) return text;
        ck_assert_msg(time(NULL) - start < PATIENCE_SECONDS, "no \"%s\" in: %.1000s", part, text);
        usleep(STEP_MICROSECONDS);
    }
}

static session open_session(const char *place, const char *camera, const char *target) {
    session user = {.display = start_display()};
    ck_assert_int_eq(chdir(scratch_directory().text), 0);
    user.viewer = start_program(COMMAND(acview, sample.text, "--size=320x240", "--samples=1", "--radius=1",
                                        "--device=llvmpipe", "--validate", place, camera, target),
                                (surroundings){0});
    snprintf(user.window, sizeof user.window, "%ld", strtol(wait_for(&user, window_of, "\n"), NULL, 10));
    XDOTOOL("windowfocus", "--sync", user.window, "mousemove", "--window", user.window, "160", "120");
    return user;
}

static void close_session(const session *user) {
    XDOTOOL("key", "Escape");
    ending end = finish_program(&user->viewer);
    ck_assert_msg(end.status == 0, "%.1000s", end.messages);
    stop_display(user->display);
}

static void hold_until(const session *user, const char *key, const char *in_title) {
    XDOTOOL("keydown", key);
    wait_for(user, title_of, in_title);
    XDOTOOL("keyup", key);
}

static void go_to(const session *user, const char *text, const char *in_title) {
    XDOTOOL("key", "Return");
    XDOTOOL("type", text);
    XDOTOOL("key", "Return");
    wait_for(user, title_of, in_title);
}

typedef struct screenshot {
    int width, height;
    long sum; /* of all its bytes */
} screenshot;

static screenshot take_screenshot(const session *user) {
    char name[32];
    int number = 0;
    do snprintf(name, sizeof name, "acview-%03d.png", ++number);
    while (access(name, F_OK) == 0);
    XDOTOOL("key", "p");
    wait_for(user, output_of, name);
    screenshot taken = {0};
    uint8_t *pixels = stbi_load(name, &taken.width, &taken.height, &(int){0}, 3);
    ck_assert_ptr_nonnull(pixels);
    for (int i = 0; i < 3 * taken.width * taken.height; i++) taken.sum += pixels[i];
    stbi_image_free(pixels);
    return taken;
}

static screenshot settled_screenshot(const session *user) {
    screenshot last = take_screenshot(user);
    for (int same = 0, tries = 0; same < 3; tries++) {
        ck_assert_int_lt(tries, 100);
        screenshot next = take_screenshot(user);
        same = next.sum == last.sum ? same + 1 : 0;
        last = next;
    }
    return last;
}

START_TEST(starts_among_buildings_flies_and_jumps) {
    session user = open_session(NULL, NULL, NULL);
    wait_for(&user, title_of, "flying in 0xA9B4FFFF");
    XDOTOOL("mousedown", "3", "mousemove_relative", "100", "0", "mouseup", "3");
    wait_for(&user, title_of, "heading 20");
    hold_until(&user, "w", "0xA9B5FFFF");
    go_to(&user, "42.1N 33.6E", "0xA9B4FFFF at 84.0,12.0");
    go_to(&user, "A9B4000B", "0xA9B4FFFF at 36.0,60.0");
    go_to(&user, "a8b3", "0xA8B3FFFF");
    go_to(&user, "0x01900102", "in 0x01900102");
    go_to(&user, "nowhere", "in 0x01900102");
    wait_for(&user, output_of, "'nowhere' is neither");
    go_to(&user, "0N 0E", "in 0x01900102");
    wait_for(&user, output_of, "no landblock 0x7F7FFFFF");
    go_to(&user, "0190", "in 0x01900100");
    close_session(&user);
}
END_TEST

START_TEST(walks_through_a_door_and_out_again) {
    session user = open_session("A9B4", "--camera=84.2,115,3", "--target=84.2,108,3");
    XDOTOOL("key", "f");
    wait_for(&user, title_of, "walking in 0xA9B4FFFF at 84.2,115.0,1.");
    hold_until(&user, "w", "walking in 0xA9B40100");
    hold_until(&user, "s", "walking in 0xA9B4FFFF");
    close_session(&user);
}
END_TEST

START_TEST(names_what_is_clicked_and_orbits_it) {
    session user = open_session("A9B4", "--camera=70,108,3", "--target=84,108,3");
    XDOTOOL("mousemove", "--window", user.window, "160", "235", "click", "1");
    wait_for(&user, output_of, "ground 0xA9B4001D");
    XDOTOOL("mousemove", "--window", user.window, "160", "100", "click", "1");
    wait_for(&user, output_of, "building 0x01000001");
    XDOTOOL("key", "m");
    wait_for(&user, title_of, "mesh 0x01000001");
    go_to(&user, "02000005", "setup 0x02000005");
    XDOTOOL("key", "n", "n", "3");
    wait_for(&user, output_of, "Motion 2 of");
    XDOTOOL("key", "m");
    wait_for(&user, title_of, "at 70.0,108.0,3.0");
    ck_assert(!strstr(output_of(&user), "no way"));
    close_session(&user);
}
END_TEST

/* The camera looks down at a bare wall, where nothing moves by itself, so the picture settles once all has
 * arrived. */
START_TEST(each_key_changes_the_screenshot) {
    session user = open_session("A9B4", "--camera=92,106,4", "--target=88,108,0");
    screenshot before = settled_screenshot(&user);
    ck_assert(before.width == WIDTH && before.height == HEIGHT);
    const char *keys[] = {"1", "2", "bracketright", "r"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        XDOTOOL("key", keys[i]);
        /* A key may call for a texture, which takes some frames to arrive. */
        for (int tries = 0; take_screenshot(&user).sum == before.sum; tries++)
            ck_assert_msg(tries < 20, "key %s changes nothing", keys[i]);
        before = settled_screenshot(&user);
    }

    XDOTOOL("key", "3", "windowunmap", "--sync", user.window, "windowsize", user.window, "400", "200",
            "windowmap", "--sync", user.window, "windowfocus", "--sync", user.window);
    before = take_screenshot(&user);
    ck_assert(before.width == 400 && before.height == 200);
    close_session(&user);
}
END_TEST

START_TEST(suggests_a_file_without_a_display_or_a_driver) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    ending end = expect_exit(1, COMMAND(acview, sample.text));
    EXPECT_MENTION(end.messages, "no display");
    EXPECT_MENTION(end.messages, "--out");

    pid_t display = start_display();
    end = expect_exit(1, COMMAND("env", "VK_DRIVER_FILES=absent.json", "VK_ICD_FILENAMES=absent.json", acview,
                                 sample.text));
    EXPECT_MENTION(end.messages, "no Vulkan driver");
    EXPECT_MENTION(end.messages, "--out");
    end = expect_exit(1, COMMAND(acview, sample.text, "--device=absent"));
    EXPECT_MENTION(end.messages, "no device");
    EXPECT_MENTION(end.messages, "--out");
    stop_display(display);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, bake_sample, NULL);
    tcase_add_test(tests, starts_among_buildings_flies_and_jumps);
    tcase_add_test(tests, walks_through_a_door_and_out_again);
    tcase_add_test(tests, names_what_is_clicked_and_orbits_it);
    tcase_add_test(tests, each_key_changes_the_screenshot);
    tcase_add_test(tests, suggests_a_file_without_a_display_or_a_driver);
}
