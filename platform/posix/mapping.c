#include "platform/mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static int map_descriptor(mapping *map, int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return errno;
    if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
    if (status.st_size == 0) return 0;
    if (status.st_size > PTRDIFF_MAX) return ENOMEM;
    size_t size = (size_t)status.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, descriptor, 0);
    /* FUSE with direct_io allows only a private mapping, which serves as well for reading. */
    if (bytes == MAP_FAILED && errno == ENODEV)
        bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED) return errno;
    *map = (mapping){bytes, (uint64_t)status.st_size};
    return 0;
}

int mapping_open(mapping *map, const char *path) {
    *map = (mapping){0};
    /* Without O_NONBLOCK, a named pipe would hang here. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return errno;
    int cause = map_descriptor(map, descriptor);
    close(descriptor);
    return cause;
}

void mapping_close(mapping *map) {
    if (map->bytes) munmap((void *)map->bytes, (size_t)map->size);
    *map = (mapping){0};
}

void mapping_prefetch(const void *bytes, size_t size) {
    size_t into_page = (uintptr_t)bytes % (size_t)sysconf(_SC_PAGESIZE);
    posix_madvise((char *)bytes - into_page, size + into_page, POSIX_MADV_WILLNEED);
}

void prefer_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    enum { LEAST_SIZE = 2 << 20 };
    if (size < LEAST_SIZE) return;
    /* Advice on only a part would split the block's mapping, and realloc would then have to copy it. */
    size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}
