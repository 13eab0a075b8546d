/* An input is a pack, which gets valid checksums and then every loader call. */
#include "tests/fuzz/target.h"

buffer fuzz_seed(uint32_t number) {
    static const uint32_t sizes[] = {2, 2, 2, 3, 5};
    if (number == sizeof sizes / sizeof *sizes) return (buffer){0};
    random_world world = random_world_create((random_world_def){number, sizes[number], number % 2});
    add_quad_mesh(world.writer, 0x01000003, 0); /* a problem */
    test_pack baked = test_world_open(world.writer);
    random_world_destroy(&world);
    acp_close(baked.pack);
    return without_checksums(baked.bytes);
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    buffer pack = with_checksums(bytes, size);
    bool valid = check_pack(pack.bytes, pack.size);
    buffer_free(&pack);
    return valid;
}
