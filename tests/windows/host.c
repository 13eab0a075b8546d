/* Stands in for a launcher on a player's machine. It bakes while a "virus scanner" holds the new file for
 * a while, and fails if the bake does or if its own error mode has changed.
 * Usage: host DAT_DIRECTORY PACK MILLISECONDS */
#include <acbake.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

typedef struct scanner {
    char path[MAX_PATH];
    HANDLE file;
    ULONGLONG duration, release_time;
    int has_been_waited_for;
} scanner;

static int32_t scan_while_saving(void *user, const acb_progress *progress) {
    scanner *scan = user;
    scan->has_been_waited_for |= strcmp(progress->phase, "waiting") == 0;
    if (!scan->release_time && strcmp(progress->phase, "saving") == 0) {
        scan->file = CreateFileA(scan->path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                 OPEN_EXISTING, 0, NULL);
        scan->release_time = GetTickCount64() + scan->duration;
    } else if (scan->file && scan->has_been_waited_for && GetTickCount64() > scan->release_time) {
        CloseHandle(scan->file);
        scan->file = NULL;
    }
    return 0;
}

int main(int argument_count, char **arguments) {
    if (argument_count != 4) return 2;
    SetErrorMode(0);
    scanner scan = {.duration = strtoull(arguments[3], NULL, 10)};
    snprintf(scan.path, sizeof scan.path, "%s.acbake-partial", arguments[2]);
    acb_bake_options options = {arguments[1], arguments[2], .observer = {scan_while_saving, .user = &scan}};
    acp_error error;
    const char *failure = acb_bake(&options, NULL, &error) != ACP_OK ? error.message
                          : !scan.has_been_waited_for                ? "the scanner hindered nothing"
                          : GetErrorMode() != 0                      ? "the error mode has changed"
                                                                     : NULL;
    if (failure) fprintf(stderr, "%s\n", failure);
    return failure != NULL;
}
