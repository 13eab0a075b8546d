/* Runs acbake, or another program, as a user would. Failures fail the test. */
#ifndef TESTS_SUPPORT_PROGRAM_H
#define TESTS_SUPPORT_PROGRAM_H

#include "examples/dat_writer/dat_writer.h"
#include "tests/support/scratch.h"

#include <jansson.h>
#include <sys/types.h>

/* A command line for acbake. */
#define ACBAKE(...) ((const char *const[]){(TEST_PROGRAMS "/acbake"), __VA_ARGS__, NULL})

/* The texts last until the next program ends. */
typedef struct ending {
    int status; /* the exit status; death by a signal fails the test */
    const char *output, *messages;
} ending;

ending run_program(const char *const *words);

/* The same, and fails the test unless the exit status is `status`. */
ending expect_exit(int status, const char *const *words);

/* Each bakes with acbake, into a directory of its own. `set` is a folder of tests/data. The world is
 * destroyed. */
path bake_directory(const char *dats);
path bake_test_data(const char *set);
path bake_test_world(dat_writer *world);

enum { STREAM_CAPTURED = 0, STREAM_CLOSED = -1 };

/* Zeroed gives what run_program does. */
typedef struct surroundings {
    int output, messages; /* a descriptor, or STREAM_* */
    size_t file_size_limit;
} surroundings;

typedef struct running {
    pid_t process;
    path directory; /* of what is captured */
} running;

running start_program(const char *const *words, surroundings given);
ending finish_program(const running *program);

/* An array with a value for each line. Release it with json_decref. */
json_t *parse_lines(const char *text);

/* The value at a route of keys and indices, such as "nodes.0.name". NULL if there is none. */
json_t *json_at(const json_t *value, const char *route);
const char *text_at(const json_t *value, const char *route);
double number_at(const json_t *value, const char *route);

#define EXPECT_MENTION(text, part)                                                                           \
    do {                                                                                                     \
        const char *searched = (text), *sought = (part);                                                     \
        ck_assert_msg(strstr(searched, sought), "no \"%s\" in: %.1000s", sought, searched);                  \
    } while (0)

#endif
