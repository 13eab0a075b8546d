#include "baker/output/partial_file.h"

#include "baker/files/file_io.h"
#include "baker/files/file_path.h"
#include "baker/files/file_stamp.h"
#include "format/error.h"
#include "platform/file_system.h"

enum { POLL_MILLISECONDS = 10, STALL_MILLISECONDS = 5000 };

static acp_result name_beside(partial_file *partial, const char *pack_path, acp_error *error) {
    partial->descriptor = NO_FILE;
    return file_path_concatenate(&partial->path, pack_path, ".acbake-partial", error);
}

bool partial_has_its_name(const partial_file *partial) {
    file_stamp held, named;
    stamp_of_file(&held, partial->descriptor);
    stamp_of_path(&named, partial->path.text);
    return stamps_are_of_one_file(&held, &named);
}

/* Returns 0 or a libuv error, which is UV_EBUSY if another run came first. Only a run that holds the file
 * removes or renames it, so the name has to be checked once, after locking. */
static int hold(partial_file *partial, int flags) {
    partial->descriptor = file_open(partial->path.text, flags | UV_FS_O_NOFOLLOW);
    if (partial->descriptor < 0) return partial->descriptor;
    if (file_try_lock((intptr_t)uv_get_osfhandle(partial->descriptor)) && partial_has_its_name(partial))
        return 0;
    file_close(&partial->descriptor);
    return UV_EBUSY;
}

static int remove_held(partial_file *partial) {
    int cause = file_remove(partial->path.text);
    file_close(&partial->descriptor);
    return cause;
}

static int remove_leftover(partial_file *partial) {
    /* NFS locks only what is open for writing, but another user's leftover can only be read. */
    int cause = hold(partial, UV_FS_O_RDWR);
    if (cause == UV_EACCES) cause = hold(partial, UV_FS_O_RDONLY);
    if (cause == 0) cause = remove_held(partial);
    return cause == UV_ENOENT ? 0 : cause;
}

static int try_to_create(partial_file *partial) {
    int cause = remove_leftover(partial);
    if (cause == 0) cause = hold(partial, UV_FS_O_RDWR | UV_FS_O_CREAT | UV_FS_O_EXCL);
    return cause == UV_EEXIST ? UV_EBUSY : cause;
}

acp_result partial_create(partial_file *partial, const char *pack_path, progress_span *progress,
                          acp_error *error) {
    acp_result result = name_beside(partial, pack_path, error);
    file_stamp last = {0};
    for (int stalled = 0; result == ACP_OK; stalled += POLL_MILLISECONDS) {
        int cause = try_to_create(partial);
        if (cause != UV_EBUSY) return cause ? io_failure(error, cause, "create", partial->path.text) : ACP_OK;

        file_stamp now;
        stamp_of_path(&now, partial->path.text);
        if (!stamps_are_equal(&now, &last)) stalled = 0;
        last = now;
        if (stalled >= STALL_MILLISECONDS)
            return FAIL(error, ACP_BUSY, "another run is writing %s; let it finish or end it, and try again",
                        pack_path);
        uv_sleep(POLL_MILLISECONDS);
        result = span_report(progress, "waiting", 0, 0, error);
    }
    return result;
}

void partial_close(partial_file *partial) {
    if (partial->descriptor >= 0 && partial_has_its_name(partial)) remove_held(partial);
    file_close(&partial->descriptor);
}

void partial_sweep(const char *pack_path) {
    partial_file partial;
    if (name_beside(&partial, pack_path, NULL) == ACP_OK) remove_leftover(&partial);
}
