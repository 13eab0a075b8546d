#include "tests/support/test_world.h"

#include "tests/support/memory_io.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

test_dats test_dats_build(dat_writer *world, const container_def *container) {
    test_dats dats = {0};
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++) {
        if (dat_writer_has_file(world, file)) dats.files[file] = dat_writer_build(world, file, container);
        REQUIRE(!dats.files[file].failed);
    }
    return dats;
}

test_dats test_dats_read(const char *set) {
    path directory = path_join(TEST_DATA, set);
    test_dats dats;
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++)
        dats.files[file] = read_file(path_join(directory.text, dat_writer_file_name(file)).text);
    return dats;
}

void test_dats_free(test_dats *dats) {
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++) buffer_free(&dats->files[file]);
}

static content_request request_over(const test_dats *dats, const content_request *rest, memory_file *inputs) {
    content_request request = rest ? *rest : (content_request){0};
    if (!request.thread_count) request.thread_count = 1;
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++) {
        buffer contents = dats->files[file];
        inputs[file] = memory_file_over(dat_writer_file_name(file), contents.bytes, contents.size);
        request.files[file] = contents.bytes ? &inputs[file].file : NULL;
    }
    return request;
}

acp_result test_dats_bake(const test_dats *dats, const content_request *request, buffer *pack,
                          acb_report *report, acp_error *error) {
    memory_file inputs[ACP_DAT_COUNT];
    content_request whole = request_over(dats, request, inputs);
    acp_source sources[ACP_DAT_COUNT];
    acb_report unwanted;
    memory_sink sink = memory_sink_create();
    acp_result result = content_bake(&whole, &sink.sink, sources, report ? report : &unwanted, error);
    *pack = memory_sink_take(&sink);
    if (result != ACP_OK) buffer_free(pack);
    return result;
}

acp_result test_dats_scan(const test_dats *dats, const content_request *request, acb_scan_report *report,
                          acp_error *error) {
    memory_file inputs[ACP_DAT_COUNT];
    content_request whole = request_over(dats, request, inputs);
    return content_scan(&whole, report, error);
}

test_pack test_dats_open(const test_dats *dats) {
    test_pack baked = {0};
    acp_error error;
    if (test_dats_bake(dats, NULL, &baked.bytes, NULL, &error) == ACP_OK)
        baked.pack = acp_open_memory(baked.bytes.bytes, baked.bytes.size, &error);
    if (!baked.pack) ck_abort_msg("%s", error.message);
    return baked;
}

static test_pack open_and_free(test_dats dats) {
    test_pack baked = test_dats_open(&dats);
    test_dats_free(&dats);
    return baked;
}

test_pack test_world_open(dat_writer *world) {
    return open_and_free(test_dats_build(world, NULL));
}

test_pack test_world_finish(dat_writer *world) {
    test_pack baked = test_world_open(world);
    dat_writer_destroy(world);
    return baked;
}

test_pack test_data_open(const char *set) {
    return open_and_free(test_dats_read(set));
}

void test_pack_close(test_pack *baked) {
    acp_close(baked->pack);
    buffer_free(&baked->bytes);
    baked->pack = NULL;
}
