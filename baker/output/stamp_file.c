#include "baker/output/stamp_file.h"

#include "baker/files/file_io.h"
#include "baker/files/file_path.h"
#include "format/hash.h"

#include <string.h>

#define STAMP_MAGIC "\211ACSTAMP"

/* Written in place and never synced: a torn one fails its checksum, as does one of another layout. */
typedef struct stamp_record {
    char magic[sizeof STAMP_MAGIC - 1];
    known_files known;
    uint64_t checksum;
} stamp_record;

static uv_file open_beside(const char *pack_path, int flags) {
    acb_path path;
    if (file_path_concatenate(&path, pack_path, ".stamp", NULL) != ACP_OK) return NO_FILE;
    return file_open(path.text, flags | UV_FS_O_NOFOLLOW);
}

static uint64_t checksum_of(const stamp_record *record) {
    return XXH3_64bits(record, offsetof(stamp_record, checksum));
}

void stamp_file_load(known_files *known, const char *pack_path) {
    uv_file file = open_beside(pack_path, UV_FS_O_RDONLY);
    stamp_record record;
    bool sound = file >= 0 && file_read(file, 0, &record, sizeof record) == 0 &&
                 record.checksum == checksum_of(&record);
    *known = sound ? record.known : (known_files){0};
    file_close(&file);
}

/* Someone else's file may have the name. Ours starts with the magic, or after a crash with zeros. */
static bool is_ours(uv_file file) {
    static const stamp_record blank;
    stamp_record record = blank;
    int cause = file_read(file, 0, &record, sizeof record);
    return (cause == 0 || cause == UV_EOF) && (memcmp(record.magic, STAMP_MAGIC, sizeof record.magic) == 0 ||
                                               memcmp(&record, &blank, sizeof record) == 0);
}

void stamp_file_save(const known_files *known, const char *pack_path) {
    stamp_record record = {.known = *known};
    memcpy(record.magic, STAMP_MAGIC, sizeof record.magic);
    record.checksum = checksum_of(&record);
    uv_file file = open_beside(pack_path, UV_FS_O_RDWR | UV_FS_O_CREAT);
    if (file >= 0 && is_ours(file)) file_write(file, 0, &record, sizeof record);
    file_close(&file);
}
