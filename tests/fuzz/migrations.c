/* An input is a pack of any recipe, which gets valid checksums and is migrated. */
#include "migrations/migrate.h"
#include "tests/fuzz/target.h"
#include "tests/support/memory_io.h"
#include "tests/support/old_recipes.h"

enum { OLDEST_RECIPE = 8, RECIPE_COUNT = PACK_RECIPE - OLDEST_RECIPE + 1 };

buffer fuzz_seed(uint32_t number) {
    if (number == 2 * RECIPE_COUNT) return (buffer){0};
    test_pack baked = random_pack((random_world_def){.seed = number, .size = 2, .wild_floats = number % 2});
    buffer old = pack_in_recipe(baked.bytes, OLDEST_RECIPE + number % RECIPE_COUNT);
    test_pack_close(&baked);
    return without_checksums(old);
}

/* Whatever went in, the container that comes out is whole and current. */
static bool check_migrated(buffer pack) {
    pack_reader reader;
    uint64_t bad_offset;
    acp_result opened = reader_open(&reader, pack.bytes, pack.size, "the output", NULL);
    assert(opened == ACP_OK && reader.header->recipe == PACK_RECIPE &&
           reader_check_all(&reader, &bad_offset));
    reader_close(&reader);
    return check_pack(pack.bytes, pack.size);
}

static bool migrate(const pack_reader *old) {
    memory_sink sink = memory_sink_create();
    uint64_t size;
    acp_result result = migrate_pack(old, "the input", &sink.sink, NULL, &size, NULL);
    buffer migrated = memory_sink_take(&sink);
    assert(result == ACP_DAMAGED || result == ACP_NEEDS_DATS || (result == ACP_OK && size == migrated.size));
    bool valid = result == ACP_OK && check_migrated(migrated);
    buffer_free(&migrated);
    return valid;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    buffer pack = with_checksums(bytes, size);
    pack_reader old;
    bool valid = reader_open(&old, pack.bytes, pack.size, "the input", NULL) == ACP_OK && migrate(&old);
    reader_close(&old);
    buffer_free(&pack);
    return valid;
}
