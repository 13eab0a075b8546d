/* The file sink against the memory sink, on more blocks than its ring holds. */
#include "baker/output/file_sink.h"
#include "files/io.h"
#include "tests/support/faults/faults.h"
#include "tests/support/memory_io.h"
#include "tests/support/random.h"
#include "tests/support/test_site.h"

#include <errno.h>

enum { PIECE_SIZE = 100003, PIECE_COUNT = 220 };

static acp_result write_noise(pack_sink *sink, acp_error *error) {
    static uint8_t piece[PIECE_SIZE];
    random_fill(&(random_stream){1}, piece, sizeof piece);
    pack_writer writer;
    writer_start(&writer, sink);
    writer_begin_section(&writer, SECTION_TEXELS, section_version(SECTION_TEXELS));
    for (int i = 0; i < PIECE_COUNT; i++) writer_append(&writer, piece, sizeof piece);
    acp_result result = writer_finish(&writer, error);
    writer_free(&writer);
    return result;
}

static acp_result write_noise_to_file(const char *name, acp_error *error) {
    uv_file file = file_open(name, UV_FS_O_RDWR | UV_FS_O_CREAT);
    pack_sink *sink;
    EXPECT_OK(file_sink_create(&sink, file, name, error), *error);
    acp_result written = write_noise(sink, error);
    acp_result stored = file_sink_finish(sink, error);
    ck_assert(written == ACP_OK || written == stored);
    file_close(&file);
    return stored;
}

static int write_count, failing_write, failure;

static int refuse_direct_open(file_call call) {
    return call == CALL_OPEN_DIRECT ? EINVAL : 0;
}

/* Only a sink that writes directly has another way to fall back on, and not every TMPDIR lets it. */
static int refuse_a_direct_write(file_call call) {
    return call == CALL_WRITE && ++write_count == 3 ? EINVAL : 0;
}

/* SMB, for a second descriptor of a locked file. */
static int deny_a_direct_write(file_call call) {
    return call == CALL_WRITE && ++write_count == 1 ? EACCES : 0;
}

static int fail_a_write(file_call call) {
    return call == CALL_WRITE && ++write_count == failing_write ? failure : 0;
}

static int write_slowly(file_call call) {
    if (call == CALL_WRITE) uv_sleep(5);
    return 0;
}

static bool allows_direct_writes(const char *name) {
    uv_file file = file_open(name, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_DIRECT);
    bool allowed = file >= 0;
    file_close(&file);
    return allowed;
}

static const file_faults file_systems[] = {
    {0},
    {.before_call = refuse_direct_open},
    {.before_call = refuse_a_direct_write},
    {.before_call = deny_a_direct_write},
    {.before_call = write_slowly},
    {.longest_write = 64 * PACK_CHUNK_SIZE},
    {.longest_write = 300001},
};

START_TEST(the_bytes_arrive_on_any_file_system) {
    path name = path_join(scratch_directory().text, "noise");
    bool needs_direct_writes = file_systems[_i].before_call == refuse_a_direct_write ||
                               file_systems[_i].before_call == deny_a_direct_write;
    if (!needs_direct_writes || allows_direct_writes(name.text)) faults = file_systems[_i];
    memory_sink memory = memory_sink_create();
    acp_error error = {0};
    EXPECT_OK(write_noise(&memory.sink, &error), error);
    buffer expected = memory_sink_take(&memory);
    EXPECT_OK(write_noise_to_file(name.text, &error), error);
    ck_assert(file_holds(name.text, expected));
    buffer_free(&expected);
}
END_TEST

START_TEST(a_failed_store_is_reported_and_ends_the_writing) {
    /* The last two are the checksums and the header, which the writer no longer waits for. */
    static const int writes[] = {1, 9, 12, 13};
    path name = path_join(scratch_directory().text, "noise");
    faults.before_call = fail_a_write;
    failing_write = writes[_i];
    failure = _i % 2 ? ENOSPC : EDQUOT;
    acp_error error = {0};
    EXPECT_FAILURE(write_noise_to_file(name.text, &error), error, ACP_NO_SPACE, "free some space");
    ck_assert_int_eq(write_count, failing_write);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_bytes_arrive_on_any_file_system, 0, COUNT_OF(file_systems));
    tcase_add_loop_test(tests, a_failed_store_is_reported_and_ends_the_writing, 0, 4);
}
