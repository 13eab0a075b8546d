/* Where a program starts on Windows, so that its main sees what it would elsewhere: UTF-8 arguments,
 * output that is not rewritten, and a console that takes UTF-8 and escape sequences. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(int argument_count, char **arguments);
int wmain(int argument_count, wchar_t **wide_arguments);

static UINT shell_code_page;

static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(shell_code_page);
}

static void prepare_output(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    shell_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) atexit(restore_console);

    HANDLE messages = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    if (GetConsoleMode(messages, &mode)) SetConsoleMode(messages, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static void *allocate(size_t size) {
    void *bytes = calloc(1, size);
    if (bytes) return bytes;
    fputs("out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static char *to_utf8(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = allocate((size_t)size);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

int wmain(int argument_count, wchar_t **wide_arguments) {
    /* Like any program's arguments, these last until it exits. */
    static char **arguments;
    arguments = allocate(((size_t)argument_count + 1) * sizeof *arguments);
    for (int i = 0; i < argument_count; i++) arguments[i] = to_utf8(wide_arguments[i]);
    prepare_output();
    return main(argument_count, arguments);
}
