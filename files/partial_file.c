#include "files/partial_file.h"

#include "files/contents.h"
#include "files/io.h"
#include "files/path.h"
#include "files/stamp.h"
#include "format/error.h"
#include "platform/file_system.h"

#include <string.h>

enum { POLL_MILLISECONDS = 10, STALL_MILLISECONDS = 5000, PERMISSION_BITS = 0777, OWNER_MAY_WRITE = 0200 };

/* A virus scanner can hold a file of this size for many seconds; a client holds it for good. */
enum { RENAME_ATTEMPTS = 600, RENAME_PAUSE_MILLISECONDS = 50 };

static acp_result name_beside(partial_file *partial, const char *target, acp_error *error) {
    *partial = (partial_file){.target = target, .descriptor = NO_FILE};
    return file_path_concatenate(&partial->path, target, ".acbake-partial", error);
}

/* Whether the name still leads to this file. Where locks do not work, another run may have taken it.
 * The directory is the same, so the file's number is enough. */
static bool partial_has_its_name(const partial_file *partial) {
    file_stamp held, named;
    stamp_of_file(&held, partial->descriptor);
    stamp_of_path(&named, partial->path.text);
    return held.mode && named.mode && held.inode == named.inode;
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

static bool take_own_name(partial_file *partial) {
    partial_file shared;
    return name_beside(&shared, partial->target, NULL) == ACP_OK &&
           file_path_for_user(&partial->path, shared.path.text, NULL) == ACP_OK;
}

/* Another user's leftover may be unreadable, or lie in a directory such as /tmp where only its owner may
 * remove it. Two users then do not take turns, but each still puts a whole file in place. */
static int make_room(partial_file *partial) {
    int cause = remove_leftover(partial);
    if (cause != UV_EACCES && cause != UV_EPERM) return cause;
    return take_own_name(partial) ? remove_leftover(partial) : cause;
}

static int try_to_create(partial_file *partial) {
    int cause = make_room(partial);
    if (cause == 0) cause = hold(partial, UV_FS_O_RDWR | UV_FS_O_CREAT | UV_FS_O_EXCL);
    return cause == UV_EEXIST ? UV_EBUSY : cause;
}

static acp_result pause_for(const partial_file *partial, unsigned milliseconds, acp_error *error) {
    uv_sleep(milliseconds);
    return partial->on_wait ? partial->on_wait(partial->context, error) : ACP_OK;
}

static acp_result explain_failure(const partial_file *partial, int cause, acp_error *error) {
    bool lacks_directory = cause == UV_ENOENT;
    return io_failure(error, cause, lacks_directory ? "write" : "create",
                      lacks_directory ? partial->target : partial->path.text);
}

acp_result partial_create(partial_file *partial, const char *target, partial_wait *on_wait, void *context,
                          acp_error *error) {
    acp_result result = name_beside(partial, target, error);
    partial->on_wait = on_wait;
    partial->context = context;
    file_stamp last = {0};
    for (int stalled = 0; result == ACP_OK; stalled += POLL_MILLISECONDS) {
        int cause = try_to_create(partial);
        if (cause != UV_EBUSY) return cause ? explain_failure(partial, cause, error) : ACP_OK;

        file_stamp now;
        stamp_of_path(&now, partial->path.text);
        if (!stamps_are_equal(&now, &last)) stalled = 0;
        last = now;
        if (stalled >= STALL_MILLISECONDS)
            return FAIL(error, ACP_BUSY, "another run is writing %s; let it finish or end it, and try again",
                        target);
        result = pause_for(partial, POLL_MILLISECONDS, error);
    }
    return result;
}

/* The owner too, or a run under sudo would lock the player out of a private pack. These may fail: some
 * file systems have no permissions, and only an administrator can give a file away. */
static void keep_permissions(const partial_file *partial) {
    uv_fs_t request;
    int cause = uv_fs_stat(NULL, &request, partial->target, NULL);
    uv_stat_t old = request.statbuf;
    if (file_finish(&request, cause) != 0) return;
    uv_file file = partial->descriptor;
    int mode = (int)(old.st_mode & PERMISSION_BITS) | OWNER_MAY_WRITE;
    file_finish(&request, uv_fs_fchmod(NULL, &request, file, mode, NULL));
    file_finish(&request,
                uv_fs_fchown(NULL, &request, file, (uv_uid_t)old.st_uid, (uv_gid_t)old.st_gid, NULL));
}

acp_result partial_sync(const partial_file *partial, acp_error *error) {
    keep_permissions(partial);
    uv_fs_t request;
    int cause = file_finish(&request, uv_fs_fsync(NULL, &request, partial->descriptor, NULL));
    return cause ? io_failure(error, cause, "sync", partial->path.text) : ACP_OK;
}

static bool is_read_only(const char *path) {
    file_stamp stamp;
    return stamp_of_path(&stamp, path) == 0 && !(stamp.mode & OWNER_MAY_WRITE);
}

static acp_result fail_as_held(const partial_file *partial, acp_error *error) {
    if (file_is_held(partial->path.text) || contents_of(partial->target) == CONTENTS_NONE)
        return FAIL(error, ACP_BUSY,
                    "another program, such as a virus scanner, keeps hold of the new %s; let it finish or "
                    "have it pass over that directory, and try again",
                    partial->target);
    return FAIL(error, ACP_BUSY, "%s is in use, and was left as it is; close %s and try again",
                partial->target,
                contents_of(partial->target) == CONTENTS_PACK ? "the game" : "the program that has it open");
}

static acp_result rename_partial(const partial_file *partial, acp_error *error) {
    const char *from = partial->path.text, *to = partial->target;
    if (!partial_has_its_name(partial))
        return FAIL(error, ACP_BUSY, "another program removed %s while it was being written; try again",
                    from);
    for (int attempt = 0; attempt < RENAME_ATTEMPTS; attempt++) {
        uv_fs_t request;
        int cause = file_finish(&request, uv_fs_rename(NULL, &request, from, to, NULL));
        if (cause == 0) return ACP_OK;
        bool in_use =
            open_files_block_rename() && (cause == UV_EPERM || cause == UV_EACCES || cause == UV_EBUSY);
        if (!in_use) return io_failure(error, cause, "replace", to);
        if (is_read_only(to))
            return FAIL(error, ACP_IO_ERROR,
                        "%s is read-only, and was left as it is; make it writable and try again", to);
        acp_result result = pause_for(partial, RENAME_PAUSE_MILLISECONDS, error);
        if (result != ACP_OK) return result;
    }
    return fail_as_held(partial, error);
}

acp_result partial_commit(const partial_file *partial, acp_error *error) {
    acp_result result = rename_partial(partial, error);
    if (result != ACP_OK) return result;
    file_path directory;
    file_path_parent(&directory, &partial->path);
    int cause = directory_sync(directory.text);
    if (!cause) return ACP_OK;
    return FAIL(
        error, ACP_IO_ERROR,
        "%s is in place, but a power cut could undo that: cannot sync its directory: %s; check the disk",
        partial->target, strerror(cause));
}

void partial_close(partial_file *partial) {
    if (partial->descriptor >= 0 && partial_has_its_name(partial)) remove_held(partial);
    file_close(&partial->descriptor);
}

void partial_sweep(const char *target) {
    partial_file partial;
    if (name_beside(&partial, target, NULL) != ACP_OK) return;
    remove_leftover(&partial);
    if (take_own_name(&partial)) remove_leftover(&partial);
}
