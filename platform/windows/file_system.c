#include "platform/file_system.h"

#include "platform/windows/open.h"

bool file_try_lock(intptr_t handle) {
    /* A lock here forbids reading and writing its bytes, so it covers one byte past the end of any file. */
    OVERLAPPED place = {.OffsetHigh = INT32_MAX};
    HANDLE file = (HANDLE)handle; // NOLINT(performance-no-int-to-ptr)
    return LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

int directory_sync(const char *path) {
    /* NTFS journals a rename, so a power cut leaves one name or the other. */
    (void)path;
    return 0;
}

int64_t file_clock_now(void) {
    const int64_t ticks_before_1970 = 116444736000000000, nanoseconds_in_tick = 100;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return (((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) - ticks_before_1970) *
           nanoseconds_in_tick;
}

bool open_files_block_rename(void) {
    return true;
}

bool file_is_held(const char *path) {
    HANDLE file = open_shared(path, DELETE);
    if (file == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

bool reads_take_turns(void) {
    return true;
}

bool file_system_lacks_change_time(const char *path) {
    HANDLE file = open_shared(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) return false;
    wchar_t name[MAX_PATH + 1];
    bool is_fat = GetVolumeInformationByHandleW(file, NULL, 0, NULL, NULL, NULL, name, MAX_PATH + 1) &&
                  wcsstr(name, L"FAT");
    CloseHandle(file);
    return is_fat;
}

const char *path_separator(void) {
    return "\\";
}

bool path_is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

bool path_is_absolute(const char *path) {
    return path_is_separator(path[0]) || (path[0] && path[1] == ':');
}

const char *system_drive(void) {
    return "C:";
}
