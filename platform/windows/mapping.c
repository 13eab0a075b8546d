#include "platform/mapping.h"

#include "platform/windows/open.h"

#include <errno.h>

static int last_cause(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH: return ENOENT;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT: return ENOMEM;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME: return EINVAL;
    case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
    default: return EIO;
    }
}

static int map_file(mapping *map, HANDLE file) {
    BY_HANDLE_FILE_INFORMATION status;
    if (GetFileType(file) != FILE_TYPE_DISK) return ENODEV;
    if (!GetFileInformationByHandle(file, &status)) return last_cause();
    if (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) return EISDIR;
    uint64_t size = (uint64_t)status.nFileSizeHigh << 32 | status.nFileSizeLow;
    if (size == 0) return 0;
    if (size > PTRDIFF_MAX) return ENOMEM;

    HANDLE section =
        CreateFileMappingW(file, NULL, PAGE_READONLY, status.nFileSizeHigh, status.nFileSizeLow, NULL);
    if (!section) return last_cause();
    void *bytes = MapViewOfFile(section, FILE_MAP_READ, 0, 0, 0);
    int cause = bytes ? 0 : last_cause();
    CloseHandle(section);
    if (bytes) *map = (mapping){bytes, size};
    return cause;
}

int mapping_open(mapping *map, const char *path) {
    *map = (mapping){0};
    HANDLE file = open_shared(path, GENERIC_READ);
    if (file == INVALID_HANDLE_VALUE) return last_cause();
    int cause = map_file(map, file);
    CloseHandle(file);
    return cause;
}

void mapping_close(mapping *map) {
    if (map->bytes) UnmapViewOfFile(map->bytes);
    *map = (mapping){0};
}

void mapping_prefetch(const void *bytes, size_t size) {
    WIN32_MEMORY_RANGE_ENTRY range = {(void *)bytes, size};
    PrefetchVirtualMemory(GetCurrentProcess(), 1, &range, 0);
}

/* Windows gives them only to a process with a privilege that players do not have. */
void prefer_huge_pages(void *block, size_t size) {
    (void)block, (void)size;
}
