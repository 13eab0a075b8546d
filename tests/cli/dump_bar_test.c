/* dump's progress bar, which must never mix with its rows. */
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

START_TEST(only_a_dump_into_a_file_has_a_bar) {
    setenv("TERM", "xterm", 1);
    int screen = posix_openpt(O_RDWR | O_NOCTTY), rows[2];
    ck_assert(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0 && pipe(rows) == 0);
    int terminal = open(ptsname(screen), O_RDWR | O_NOCTTY);
    bool is_piped = _i;
    /* Few enough rows for the pipe to hold. */
    running program =
        start_program(ACBAKE("dump", (TEST_DATA "/recipe-10.acpack"), "--kind=palette"),
                      (surroundings){.output = is_piped ? rows[1] : STREAM_CAPTURED, .messages = terminal});
    ck_assert_int_eq(finish_program(&program).status, 0);

    ck_assert_int_eq(write(terminal, "$", 1), 1);
    char drawn[4096] = "";
    for (size_t size = 0; !strchr(drawn, '$'); size = strlen(drawn))
        REQUIRE(read(screen, drawn + size, sizeof drawn - 1 - size) > 0);
    if (is_piped)
        ck_assert_str_eq(drawn, "$");
    else
        EXPECT_MENTION(drawn, "% [");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, only_a_dump_into_a_file_has_a_bar, 0, 2);
}
