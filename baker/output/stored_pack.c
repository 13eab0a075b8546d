#include "baker/output/stored_pack.h"

#include "files/contents.h"
#include "files/io.h"
#include "files/path.h"
#include "format/error.h"

#include <errno.h>
#include <string.h>

enum { MAX_ATTEMPTS = 8 };

acp_result stored_pack_stamp(file_stamp *stamp, const char *path, acp_error *error) {
    int cause = stamp_of_path(stamp, path);
    if (stamp_is_of_directory(stamp) || !*file_path_name(path))
        return FAIL(error, ACP_BAD_ARGUMENT, "%s is a directory; give the name of a file, such as %s", path,
                    "dereth.acpack");
    if (cause) return cause == UV_ENOENT ? ACP_OK : io_failure(error, cause, "reach", path);
    if (!stamp_is_of_regular_file(stamp))
        return FAIL(error, ACP_BAD_ARGUMENT, "%s is not a regular file; give another name for the pack",
                    path);
    return ACP_OK;
}

acp_result refuse_dat(const char *path, acp_result refusal, acp_error *error) {
    if (contents_of(path) != CONTENTS_DAT) return ACP_OK;
    return FAIL(error, refusal,
                "%s is a DAT file, not a pack, and is never replaced; give the pack a name of its own", path);
}

/* Another run may rename a new pack into place between the stamp and the mapping. */
static acp_result map_with_stamp(stored_pack *pack, const char *path, acp_error *error) {
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        acp_result result = stored_pack_stamp(&pack->stamp, path, error);
        if (result != ACP_OK || pack->stamp.size == 0) return result;
        int cause = mapping_open(&pack->file, path);
        if (cause == ENOMEM) return FAIL_OUT_OF_MEMORY(error);
        if (cause)
            return FAIL(error, ACP_IO_ERROR, "cannot read %s: %s; check its permissions", path,
                        strerror(cause));
        file_stamp after;
        stamp_of_path(&after, path);
        if (stamps_are_equal(&after, &pack->stamp)) return ACP_OK;
        mapping_close(&pack->file);
    }
    return FAIL(error, ACP_BUSY, "%s keeps changing; let the program that is writing it finish", path);
}

acp_result stored_pack_open(stored_pack *pack, const char *path, acp_error *error) {
    *pack = (stored_pack){.path = path};
    acp_result result = map_with_stamp(pack, path, error);
    if (result == ACP_OK) result = refuse_dat(path, ACP_NOT_A_PACK, error);
    if (result != ACP_OK || pack->file.size == 0) return result;

    acp_error cause;
    result = reader_open(&pack->reader, pack->file.bytes, pack->file.size, path, &cause);
    if (result == ACP_OK || result == ACP_DAMAGED) return ACP_OK;
    if (result == ACP_OUT_OF_MEMORY) return FAIL_OUT_OF_MEMORY(error);
    return FAIL(error, result, "%s. It was left as it is: only a forced bake replaces it", cause.message);
}

acp_result stored_pack_confirm(const stored_pack *pack, acp_result outcome, acp_error *error) {
    file_stamp now;
    stamp_of_path(&now, pack->path);
    /* Another file under its name leaves the mapped one whole. */
    if (outcome == ACP_CANCELLED || !stamps_are_of_one_file(&now, &pack->stamp) ||
        (now.size == pack->stamp.size && now.modified == pack->stamp.modified))
        return outcome;
    return FAIL(error, ACP_BUSY,
                "%s changed while it was being read; let the program that writes it finish, and try again",
                pack->path);
}

bool stored_pack_notes(const stored_pack *pack, pack_notes *notes) {
    const pack_notes *stored =
        pack->reader.header ? READER_ITEMS(&pack->reader, SECTION_NOTES, pack_notes, 0, 1) : NULL;
    *notes = stored ? *stored : (pack_notes){0};
    return stored != NULL;
}

void stored_pack_close(stored_pack *pack) {
    reader_close(&pack->reader);
    mapping_close(&pack->file);
}
