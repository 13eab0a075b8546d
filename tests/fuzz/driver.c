/* Joins a target to libFuzzer. */
#include "tests/fuzz/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

/* If the last argument is a directory, it is the corpus, and gets the seeds. */
int LLVMFuzzerInitialize(const int *argument_count, char ***arguments) {
    buffer seed;
    for (uint32_t number = 0; (seed = fuzz_seed(number)).size; number++) {
        char name[1024];
        snprintf(name, sizeof name, "%s/seed-%u", (*arguments)[*argument_count - 1], number);
        FILE *file = fopen(name, "wb");
        assert(!file || (fwrite(seed.bytes, seed.size, 1, file) == 1 && fclose(file) == 0));
        buffer_free(&seed);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_input(bytes, size);
    return 0;
}

/* Inputs are full of offsets, which an insertion spoils all at once, and of padding. So most mutations stay
 * within a few bytes, somewhere that is not all zeros. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    static const uint8_t zeros[16];
    random_stream random = {seed};
    if (size < sizeof zeros || random_below(&random, 8) == 0) return LLVMFuzzerMutate(bytes, size, capacity);
    uint8_t *window;
    int tries = 20;
    do window = bytes + (random_below(&random, (uint32_t)(size - sizeof zeros + 1)) & ~3u);
    while (memcmp(window, zeros, sizeof zeros) == 0 && --tries);
    size_t width = 4u << random_below(&random, 3);
    LLVMFuzzerMutate(window + random_below(&random, (uint32_t)(sizeof zeros / width)) * width, width, width);
    return size;
}
