#include "baker/output/stamp_file.h"

#include "files/io.h"
#include "files/path.h"
#include "format/hash.h"

#include <string.h>

#define STAMP_MAGIC "\211ACSTAMP"

/* It is never synced: a torn one fails its checksum, as does one of another layout. */
typedef struct stamp_record {
    char magic[sizeof STAMP_MAGIC - 1];
    known_files known;
    uint64_t checksum;
} stamp_record;

static bool name_beside(file_path *path, const char *pack_path) {
    return file_path_concatenate(path, pack_path, ".stamp", NULL) == ACP_OK;
}

/* What the file lacks stays zero. Returns 0 or a libuv error. */
static int read_record(stamp_record *record, const file_path *path) {
    *record = (stamp_record){0};
    uv_file file = file_open(path->text, UV_FS_O_RDONLY | UV_FS_O_NOFOLLOW);
    int cause = file < 0 ? file : file_read(file, 0, record, sizeof *record);
    file_close(&file);
    return cause == UV_EOF ? 0 : cause;
}

static uint64_t checksum_of(const stamp_record *record) {
    return XXH3_64bits(record, offsetof(stamp_record, checksum));
}

void stamp_file_load(known_files *known, const char *pack_path) {
    file_path path;
    stamp_record record;
    bool valid = name_beside(&path, pack_path) && read_record(&record, &path) == 0 &&
                 record.checksum == checksum_of(&record);
    *known = valid ? record.known : (known_files){0};
}

/* Someone else's file may have the name. Ours starts with the magic, or after a crash with zeros. */
static bool holds_a_stamp(const file_path *path) {
    static const stamp_record blank;
    stamp_record record;
    return read_record(&record, path) == 0 && (memcmp(record.magic, STAMP_MAGIC, sizeof record.magic) == 0 ||
                                               memcmp(&record, &blank, sizeof record) == 0);
}

void stamp_file_save(const known_files *known, const char *pack_path) {
    file_path path;
    if (!name_beside(&path, pack_path)) return;
    /* Made anew, because the old one may belong to another user. */
    if (holds_a_stamp(&path)) file_remove(path.text);

    stamp_record record = {.known = *known};
    memcpy(record.magic, STAMP_MAGIC, sizeof record.magic);
    record.checksum = checksum_of(&record);
    uv_file file = file_open(path.text, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL);
    if (file >= 0) file_write(file, 0, &record, sizeof record);
    file_close(&file);
}
