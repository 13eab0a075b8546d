#include "tests/support/program.h"

#include "tests/support/suite.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_NOT_STARTED = 127 };

static void redirect(int stream, int given, const char *capture) {
    if (given == STREAM_CLOSED)
        close(stream);
    else
        dup2(given == STREAM_CAPTURED ? open(capture, O_WRONLY | O_CLOEXEC) : given, stream);
}

running start_program(const char *const *words, surroundings given) {
    running program = {.directory = scratch_directory()};
    path output = path_join(program.directory.text, "output"),
         messages = path_join(program.directory.text, "messages");
    write_file(output.text, "", 0);
    write_file(messages.text, "", 0);
    program.process = fork();
    if (program.process == 0) {
        redirect(STDERR_FILENO, given.messages, messages.text);
        redirect(STDOUT_FILENO, given.output, output.text);
        if (given.file_size_limit)
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){given.file_size_limit, given.file_size_limit});
        execvp(words[0], (char *const *)words);
        _exit(STATUS_NOT_STARTED);
    }
    ck_assert_int_gt(program.process, 0);
    return program;
}

static const char *take_capture(const running *program, const char *name, buffer *kept) {
    buffer_free(kept);
    *kept = read_file(path_join(program->directory.text, name).text);
    return (const char *)kept->bytes;
}

ending finish_program(const running *program) {
    static buffer output, messages;
    int state;
    ck_assert_int_eq(waitpid(program->process, &state, 0), program->process);
    ending end = {WEXITSTATUS(state), take_capture(program, "output", &output),
                  take_capture(program, "messages", &messages)};
    ck_assert_msg(WIFEXITED(state), "killed by signal %d: %.1000s", WTERMSIG(state), end.messages);
    /* A sanitizer's exit status is that of an ordinary failure. */
    ck_assert_msg(!strstr(end.messages, "Sanitizer") && !strstr(end.messages, "runtime error"), "%.1000s",
                  end.messages);
    return end;
}

ending run_program(const char *const *words) {
    running program = start_program(words, (surroundings){0});
    return finish_program(&program);
}

ending expect_exit(int status, const char *const *words) {
    ending end = run_program(words);
    ck_assert_msg(end.status == status, "%s %s exited with %d, not %d: %.1000s", words[0],
                  words[1] ? words[1] : "", end.status, status, end.messages);
    return end;
}

path bake_directory(const char *dats) {
    path pack = path_join(scratch_directory().text, "test.acpack");
    expect_exit(0, ACBAKE("bake", "--dat-dir", dats, "--out", pack.text));
    return pack;
}

path bake_test_data(const char *set) {
    return bake_directory(path_join(TEST_DATA, set).text);
}

path bake_test_world(dat_writer *world) {
    path dats = scratch_directory();
    ck_assert(dat_writer_save(world, dats.text, NULL));
    dat_writer_destroy(world);
    return bake_directory(dats.text);
}

json_t *parse_lines(const char *text) {
    json_t *values = json_array();
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        json_error_t error;
        json_t *value = json_loadb(text, (size_t)(end - text), JSON_REJECT_DUPLICATES, &error);
        if (!value) ck_abort_msg("%s in: %.300s", error.text, text);
        json_array_append_new(values, value);
    }
    ck_assert_msg(!*text, "the last line has no end: %.300s", text);
    return values;
}

json_t *json_at(const json_t *value, const char *route) {
    for (;; route++) {
        size_t length = strcspn(route, ".");
        json_t *inner = json_is_array(value) ? json_array_get(value, strtoul(route, NULL, 10))
                                             : json_object_getn(value, route, length);
        route += length;
        if (!*route) return inner;
        value = inner;
    }
}

const char *text_at(const json_t *value, const char *route) {
    const json_t *found = json_at(value, route);
    if (!json_is_string(found)) ck_abort_msg("there is no text at %s", route);
    return json_string_value(found);
}

double number_at(const json_t *value, const char *route) {
    const json_t *found = json_at(value, route);
    if (!json_is_number(found)) ck_abort_msg("there is no number at %s", route);
    return json_number_value(found);
}
