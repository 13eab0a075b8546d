#include "frontend/packs.h"

#include "files/io.h"
#include "files/stamp.h"
#include "format/error.h"
#include "format/layout.h"
#include "platform/file_system.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Watching ---- */

#define CHANGE_MESSAGE                                                                                       \
    " changed while it was being read; let the program that writes it finish, and try again"

enum { MAX_WATCHED = 2, STANDARD_ERROR = 2 };

typedef struct watched_pack {
    const char *path;
    uv_file file;
    /* Not the time of change, which a rename moves too. The header's checksum tells two packs apart where
     * the size and the time do not. */
    struct pack_marks {
        uint64_t size, modified, checksum;
    } marks;
} watched_pack;

/* A signal handler has no other way to them. */
static watched_pack watched[MAX_WATCHED];
static size_t watched_count;

static struct pack_marks marks_of(uv_file file) {
    file_stamp stamp;
    stamp_of_file(&stamp, file);
    struct pack_marks marks = {stamp.size, stamp.modified, 0};
    file_read(file, offsetof(pack_header, checksum), &marks.checksum, sizeof marks.checksum);
    return marks;
}

static const char *changed_pack(void) {
    for (size_t i = 0; i < watched_count; i++) {
        struct pack_marks now = marks_of(watched[i].file);
        if (memcmp(&now, &watched[i].marks, sizeof now) != 0) return watched[i].path;
    }
    return NULL;
}

#ifdef SIGBUS /* Windows lets no one shorten a mapped file. */
static struct sigaction earlier_on_bus_error, earlier_on_bad_address;

static void on_fault(int number) {
    const char *path = changed_pack();
    if (path) {
        stream_write(STANDARD_ERROR, path, strlen(path));
        stream_write(STANDARD_ERROR, CHANGE_MESSAGE "\n", sizeof CHANGE_MESSAGE);
        _Exit(EXIT_FAILURE);
    }
    /* Some other fault, which happens again on return. */
    sigaction(number, number == SIGBUS ? &earlier_on_bus_error : &earlier_on_bad_address, NULL);
}
#endif

void watch_pack(const char *path) {
    file_stamp stamp;
    if (watched_count == MAX_WATCHED || stamp_of_path(&stamp, path) != 0 || !stamp_is_of_regular_file(&stamp))
        return;
    uv_file file = file_open(path, UV_FS_O_RDONLY);
    if (file < 0) return;
    watched[watched_count++] = (watched_pack){path, file, marks_of(file)};
#ifdef SIGBUS
    if (watched_count > 1) return;
    struct sigaction action = {.sa_handler = on_fault};
    sigaction(SIGBUS, &action, &earlier_on_bus_error);
    sigaction(SIGSEGV, &action, &earlier_on_bad_address);
#endif
}

acp_result confirm_packs(acp_error *error) {
    const char *path = changed_pack();
    return path ? FAIL(error, ACP_BUSY, "%s" CHANGE_MESSAGE, path) : ACP_OK;
}

/* ---- Advising ---- */

void add_advice(acp_error *error, const char *format, ...) {
    size_t length = strlen(error->message);
    va_list values;
    va_start(values, format);
    vsnprintf(error->message + length, sizeof error->message - length, format, values);
    va_end(values);
}

shell_word quote_path(const char *path) {
    enum { LONGEST_ENDING = 6 }; /* an escaped apostrophe, a quote and a zero */
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+,-./:=@_";
    bool is_windows = path_is_separator('\\');
    const char *quote = !path[strspn(path, plain)] ? "" : is_windows ? "\"" : "'";
    shell_word word;
    char *end = word.text + snprintf(word.text, sizeof word.text, "%s%s", quote, *path == '-' ? "./" : "");
    for (; *path && end < word.text + sizeof word.text - LONGEST_ENDING; path++) {
        /* Neither an apostrophe in single quotes nor a backslash before the closing double one stands. */
        const char *before = is_windows      ? (*path == '\\' && !path[1] ? "\\" : "")
                             : *path == '\'' ? "'\\'"
                                             : "";
        end += snprintf(end, LONGEST_ENDING, "%s%c", before, *path);
    }
    memcpy(end, quote, strlen(quote) + 1);
    return word;
}

void advise_on_pack(acp_error *error, const char *path) {
    shell_word pack = quote_path(path);
    if (error->code == ACP_NOT_FOUND) add_advice(error, ": `acbake bake --dat-dir DIR --out %s`", pack.text);
    if (error->code == ACP_OLDER_PACK) add_advice(error, ": `acbake update %s`", pack.text);
    if (error->code == ACP_DAMAGED)
        add_advice(error, ": `acbake update --verify --dat-dir DIR %s`", pack.text);
}
