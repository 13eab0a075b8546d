/* Stands in for a running game: holds files until standard input ends.
 *   hold dats FILE...   opens them for writing, and lets others only read
 *   hold pack FILE      maps it with acpack.dll, and at the end fails unless it is still whole */
#include <acpack.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

static void wait_for_release(void) {
    puts("holding");
    fflush(stdout);
    while (getchar() != EOF) continue;
}

static int hold_dats(char **paths) {
    for (; *paths; paths++) {
        wchar_t wide[MAX_PATH];
        if (!MultiByteToWideChar(CP_UTF8, 0, *paths, -1, wide, MAX_PATH)) return 1;
        HANDLE file =
            CreateFileW(wide, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
        if (file == INVALID_HANDLE_VALUE) return 1;
    }
    wait_for_release();
    return 0;
}

static int hold_pack(const char *path) {
    acp_error error;
    acp_pack *pack = acp_open(path, &error);
    if (pack) wait_for_release();
    int failed = !pack || acp_verify(pack, &error) != ACP_OK;
    if (failed) fprintf(stderr, "%s\n", error.message);
    acp_close(pack);
    return failed;
}

int main(int argument_count, char **arguments) {
    if (argument_count < 3) return 2;
    return strcmp(arguments[1], "pack") == 0 ? hold_pack(arguments[2]) : hold_dats(arguments + 2);
}
