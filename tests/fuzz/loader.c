/* An input is a pack, which gets valid checksums and then every loader call. */
#include "tests/fuzz/target.h"

buffer fuzz_seed(uint32_t number) {
    return pack_seed(number / 2, number % 2);
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    buffer pack = with_checksums(bytes, size);
    bool valid = check_pack(pack.bytes, pack.size);
    buffer_free(&pack);
    return valid;
}
