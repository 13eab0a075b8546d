#ifndef PLATFORM_WINDOWS_OPEN_H
#define PLATFORM_WINDOWS_OPEN_H

#include <stdlib.h>
#include <windows.h>

/* Opens a file or a directory by its UTF-8 path, and lets others do anything with it meanwhile. On failure
 * it gives INVALID_HANDLE_VALUE, and GetLastError the cause. */
static inline HANDLE open_shared(const char *path, DWORD access) {
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    if (length == 0) return INVALID_HANDLE_VALUE;
    wchar_t *wide = calloc((size_t)length, sizeof *wide);
    if (!wide) {
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
        return INVALID_HANDLE_VALUE;
    }
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, length);
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    DWORD cause = GetLastError();
    free(wide);
    SetLastError(cause);
    return file;
}

#endif
