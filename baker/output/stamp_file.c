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

/* The second is used only while another user's stamp cannot be read or removed. */
typedef struct stamp_names {
    file_path shared, own;
} stamp_names;

static bool name_beside(stamp_names *names, const char *pack_path) {
    return file_path_concatenate(&names->shared, pack_path, ".stamp", NULL) == ACP_OK &&
           file_path_for_user(&names->own, names->shared.text, NULL) == ACP_OK;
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

static bool load(known_files *known, const file_path *path) {
    stamp_record record;
    if (read_record(&record, path) != 0 || record.checksum != checksum_of(&record)) return false;
    *known = record.known;
    return true;
}

void stamp_file_load(known_files *known, const char *pack_path) {
    *known = (known_files){0};
    stamp_names names;
    if (name_beside(&names, pack_path) && !load(known, &names.own)) load(known, &names.shared);
}

/* Someone else's file may have the name. Ours starts with the magic, or after a crash with zeros.
 * Returns 0 or a libuv error. */
static int remove_stamp(const file_path *path) {
    static const stamp_record blank;
    stamp_record record;
    int cause = read_record(&record, path);
    if (cause) return cause;
    bool is_ours = memcmp(record.magic, STAMP_MAGIC, sizeof record.magic) == 0 ||
                   memcmp(&record, &blank, sizeof record) == 0;
    return is_ours ? file_remove(path->text) : UV_EEXIST;
}

void stamp_file_save(const known_files *known, const char *pack_path) {
    stamp_names names;
    if (!name_beside(&names, pack_path)) return;
    /* Made anew, because the old one may belong to another user. */
    remove_stamp(&names.own);
    int cause = remove_stamp(&names.shared);
    const file_path *path = cause == UV_EACCES || cause == UV_EPERM ? &names.own : &names.shared;

    stamp_record record = {.known = *known};
    memcpy(record.magic, STAMP_MAGIC, sizeof record.magic);
    record.checksum = checksum_of(&record);
    uv_file file = file_open(path->text, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL);
    if (file >= 0) file_write(file, 0, &record, sizeof record);
    file_close(&file);
}
