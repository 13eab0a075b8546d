#include "tests/fuzz/target.h"

#include "tests/support/memory_io.h"
#include "tests/support/pack_walk.h"
#include "tests/support/random_cells.h"

#include <stdlib.h>
#include <string.h>

bool check_pack(const uint8_t *bytes, size_t size) {
    acp_pack *pack = acp_open_memory(bytes, size, NULL);
    if (!pack) return false;
    bool walked = walk_pack(pack).damaged_count == 0;
    bool verified = acp_verify(pack, NULL) == ACP_OK;
    acp_close(pack);
    assert(walked || !verified);
    return verified;
}

acp_result check_bake(const test_dats *dats, uint32_t *problem_count) {
    buffer pack;
    acb_report report = {0};
    acb_scan_report scanned;
    acp_result result = test_dats_bake(dats, NULL, &pack, &report, NULL);
    assert(result == ACP_BAD_DATS || (result == ACP_OK && check_pack(pack.bytes, pack.size)));
    buffer_free(&pack);
    acp_result scan_result = test_dats_scan(dats, NULL, &scanned, NULL);
    assert(scan_result == ACP_OK || scan_result == result);
    *problem_count = report.problem_count;
    return result;
}

buffer without_checksums(buffer pack) {
    pack.size = ((const pack_header *)pack.bytes)->checksums_offset;
    return pack;
}

static void add_buildings(random_world *world, uint32_t seed) {
    add_random_cells(world->writer, &(cell_world_def){seed, .has_buildings = true});
    /* Their lamps have taken these ids. */
    for (uint32_t i = 0; i < world->size; i++)
        dat_add_setup(world->writer, random_world_id(TYPE_SETUP, i), &world->setups[i]);
}

buffer pack_seed(uint32_t number, bool with_buildings) {
    static const uint32_t sizes[] = {2, 2, 2, 3, 5};
    if (number == sizeof sizes / sizeof *sizes) return (buffer){0};
    random_world world = random_world_create((random_world_def){number, sizes[number], number % 2});
    if (with_buildings) add_buildings(&world, number);
    add_quad_mesh(world.writer, 0x01000003, 0); /* a problem */
    test_pack baked = test_world_open(world.writer);
    random_world_destroy(&world);
    acp_close(baked.pack);
    return without_checksums(baked.bytes);
}

buffer with_checksums(const uint8_t *bytes, size_t size) {
    size_t table_size = align_up(size + !size, PACK_CHUNK_SIZE);
    size_t whole = table_size + align_up(table_size / PACK_CHUNK_SIZE * sizeof(uint64_t), PACK_CHUNK_SIZE);
    buffer pack = {.bytes = calloc(whole, 1), .size = whole, .capacity = whole};
    assert(pack.bytes);
    memcpy(pack.bytes, bytes, size);
    pack_header *header = (pack_header *)pack.bytes;
    header->file_size = whole;
    header->checksums_offset = table_size;
    reseal_pack(pack.bytes, whole);
    return pack;
}
