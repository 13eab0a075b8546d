/* An input is a whole DAT file. Its first byte, which no reader uses, says which of the three. */
#include "tests/fuzz/target.h"

static const random_world_def world = {.seed = 1, .size = 2};

static const container_def layouts[] = {
    {.block_size = 256},
    {.block_size = 64, .node_capacity = 8, .shuffle_seed = 1, .debug_leaves = true},
    {.block_size = 128, .node_capacity = 4, .compressed = true},
};

buffer fuzz_seed(uint32_t number) {
    uint32_t file = number % ACP_DAT_COUNT, layout = number / ACP_DAT_COUNT;
    if (layout == sizeof layouts / sizeof *layouts) return (buffer){0};
    test_dats dats = random_dats(world, &layouts[layout]);
    buffer seed = dats.files[file];
    dats.files[file] = (buffer){0};
    test_dats_free(&dats);
    seed.bytes[0] = (uint8_t)file;
    return seed;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    static test_dats valid;
    if (!valid.files[0].bytes) valid = random_dats(world, layouts);
    if (size == 0) return false;
    test_dats dats = valid;
    dats.files[bytes[0] % ACP_DAT_COUNT] = (buffer){.bytes = (uint8_t *)bytes, .size = size};
    uint32_t problem_count;
    return check_bake(&dats, &problem_count) == ACP_OK && problem_count == 0;
}
