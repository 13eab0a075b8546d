#include "platform/host.h"

#include <windows.h>

#include <lmcons.h>
#include <shlobj.h>

uint32_t host_processor_count(void) {
    DWORD_PTR allowed, all;
    if (!GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) || !allowed)
        return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return (uint32_t)__builtin_popcountll(allowed);
}

size_t host_thread_local_size(void) {
    return 0;
}

uint32_t host_user_number(void) {
    wchar_t name[UNLEN + 1];
    DWORD length = UNLEN + 1;
    if (!GetUserNameW(name, &length)) return 0;
    uint32_t number = 0;
    for (DWORD i = 0; i < length; i++) number = number * 31 + name[i];
    return number;
}

bool host_documents_directory(char *path, size_t size) {
    wchar_t wide[MAX_PATH];
    return SHGetFolderPathW(NULL, CSIDL_PERSONAL, NULL, SHGFP_TYPE_CURRENT, wide) == S_OK &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, (int)size, NULL, NULL);
}

void host_keep_error_mode(void (*call)(void)) {
    UINT mode = GetErrorMode();
    call();
    if (GetErrorMode() != mode) SetErrorMode(mode);
}
