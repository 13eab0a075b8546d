/* Counts and fails heap allocations: those of every thread, and of shared libraries such as zstd too. */
#ifndef TESTS_SUPPORT_ALLOCATIONS_H
#define TESTS_SUPPORT_ALLOCATIONS_H

#include <stdint.h>

typedef struct allocation_totals {
    uint64_t count, bytes; /* asked for, whether or not they were released again */
    int64_t live_count;    /* blocks allocated less blocks released: not 0 after a leak */
    int64_t peak_bytes;    /* the most that was held at once */
    uint64_t failed_count;
} allocation_totals;

/* Counts from zero until allocations_stop. A passing ck_assert allocates, so use REQUIRE in between. */
void allocations_start(void);

/* The same, and the allocation with this number, counted from 1, fails. */
void allocations_start_failing(uint64_t number);

allocation_totals allocations_stop(void);

#endif
