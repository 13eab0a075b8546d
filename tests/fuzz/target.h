/* What each fuzz target defines, and the checks that they share. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "tests/support/random_world.h"

#undef NDEBUG
#include <assert.h>

/* Aborts on a fault. Returns whether the input was valid content, as every seed must be. */
bool fuzz_input(const uint8_t *bytes, size_t size);

/* The same in every run. Empty past the last. */
buffer fuzz_seed(uint32_t number);

/* Bakes and scans. Whatever the DATs hold, a pack that comes of them must be valid. */
acp_result check_bake(const test_dats *dats, uint32_t *problem_count);

/* Walks and verifies a pack that may be crafted. Returns whether it is valid. */
bool check_pack(const uint8_t *bytes, size_t size);

/* A pack as an input has no checksums, for no mutation would get past them. The first takes over `pack`. */
buffer without_checksums(buffer pack);
buffer with_checksums(const uint8_t *bytes, size_t size);

/* Random worlds, as such inputs. Empty past the last. Their own portals lead nowhere, but those of the
 * buildings, which stand in landblock 0x2030, can be seen through. */
buffer pack_seed(uint32_t number, bool with_buildings);

#endif
