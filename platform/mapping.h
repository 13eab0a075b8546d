/* A whole file, mapped read-only, and hints about memory. */
#ifndef PLATFORM_MAPPING_H
#define PLATFORM_MAPPING_H

#include <stddef.h>
#include <stdint.h>

typedef struct mapping {
    const void *bytes; /* NULL for an empty file */
    uint64_t size;
} mapping;

/* Takes a UTF-8 path. Returns 0 or an errno value, which is ENOMEM if the address space has no room. */
int mapping_open(mapping *map, const char *path);

/* Accepts a zeroed mapping. */
void mapping_close(mapping *map);

/* Asks the system to start reading these mapped bytes. It blocks while the disk's queue is full. */
void mapping_prefetch(const void *bytes, size_t size);

/* For a block from malloc that will be filled from end to end. A large one then takes 512 times fewer page
 * faults, where the system has huge pages for those who ask. */
void prefer_huge_pages(void *block, size_t size);

#endif
