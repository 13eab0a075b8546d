#include "baker/output/output.h"

#include "baker/output/file_sink.h"
#include "baker/output/stored_pack.h"
#include "files/io.h"
#include "files/path.h"
#include "format/error.h"
#include "platform/file_system.h"

#include <inttypes.h>
#include <string.h>

enum { MEGABYTE = 1000 * 1000, NEW_DIRECTORY_MODE = 0777 };

static bool is_directory(const char *path) {
    file_stamp stamp;
    return stamp_of_path(&stamp, path) == 0 && stamp_is_of_directory(&stamp);
}

/* A drive or a server's name refuses to be made, so only the outcome counts. */
static acp_result make_directories(const file_path *directory, acp_error *error) {
    if (is_directory(directory->text)) return ACP_OK;
    file_path part = {""};
    int first_cause = 0;
    for (size_t i = 0; directory->text[i]; i++) {
        part.text[i] = directory->text[i];
        if (!path_is_separator(part.text[i]) || is_directory(part.text)) continue;
        uv_fs_t request;
        int cause = file_finish(&request, uv_fs_mkdir(NULL, &request, part.text, NEW_DIRECTORY_MODE, NULL));
        if (!first_cause) first_cause = cause;
    }
    if (is_directory(directory->text)) return ACP_OK;
    return io_failure(error, first_cause ? first_cause : UV_ENOENT, "make the directory", directory->text);
}

static acp_result report_waiting(void *progress, acp_error *error) {
    return span_report(progress, "waiting", 0, 0, error);
}

acp_result output_open(pack_output *output, const char *path, bool force, progress_span *progress,
                       acp_error *error) {
    *output = (pack_output){.force = force, .progress = progress, .partial.descriptor = NO_FILE};
    if (!path || !*path) return FAIL(error, ACP_BAD_ARGUMENT, "no path was given for the pack");
    file_stamp old;
    acp_result result = file_path_follow(&output->path, path, error);
    if (result == ACP_OK) result = stored_pack_stamp(&old, output->path.text, error);
    if (result != ACP_OK) return result;
    file_path_parent(&output->directory, &output->path);
    result = make_directories(&output->directory, error);
    return result == ACP_OK
               ? partial_create(&output->partial, output->path.text, report_waiting, progress, error)
               : result;
}

static acp_result refuse_inputs(const char *path, const game_install *inputs, acp_error *error) {
    file_stamp old;
    stamp_of_path(&old, path);
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        if (stamps_are_of_one_file(&old, &inputs->dats[i].stamp))
            return FAIL(error, ACP_BAD_ARGUMENT,
                        "%s is one of the DAT files being read, and is never replaced; give the pack a name "
                        "of its own",
                        path);
    return ACP_OK;
}

static acp_result refuse_strangers(const pack_output *output, acp_error *error) {
    if (output->force) return refuse_dat(output->path.text, ACP_BAD_ARGUMENT, error);
    stored_pack old;
    acp_result result = stored_pack_open(&old, output->path.text, error);
    stored_pack_close(&old);
    return result;
}

/* A volume that gives no figures gets the benefit of the doubt: running out later loses nothing. */
static acp_result check_free_space(const pack_output *output, uint64_t size, acp_error *error) {
    uv_fs_t request;
    uint64_t available = UINT64_MAX;
    if (uv_fs_statfs(NULL, &request, output->directory.text, NULL) == 0) {
        const uv_statfs_t *volume = request.ptr;
        if (volume->f_blocks) available = volume->f_bavail * volume->f_bsize;
    }
    uv_fs_req_cleanup(&request);
    if (available >= size) return ACP_OK;
    return FAIL(error, ACP_NO_SPACE,
                "not enough space for %s: it needs at least %" PRIu64 " MB, and its volume has %" PRIu64
                " MB free; free some space, or put the pack on another volume",
                output->path.text, (size + MEGABYTE - 1) / MEGABYTE, available / MEGABYTE);
}

static acp_result finish_sink(pack_output *output, acp_error *error) {
    acp_result result = file_sink_finish(output->sink, error);
    output->sink = NULL;
    return result;
}

static acp_result discard_written(pack_output *output, acp_error *error) {
    if (!output->sink) return ACP_OK;
    finish_sink(output, NULL);
    uv_fs_t request;
    int cause = file_finish(&request, uv_fs_ftruncate(NULL, &request, output->partial.descriptor, 0, NULL));
    return cause ? io_failure(error, cause, "empty", output->partial.path.text) : ACP_OK;
}

acp_result output_start(pack_output *output, const game_install *inputs, uint64_t least_size,
                        acp_error *error) {
    acp_result result = discard_written(output, error);
    if (result == ACP_OK) result = refuse_inputs(output->path.text, inputs, error);
    if (result == ACP_OK) result = refuse_strangers(output, error);
    if (result == ACP_OK) result = check_free_space(output, least_size, error);
    if (result != ACP_OK) return result;
    return file_sink_create(&output->sink, output->partial.descriptor, output->partial.path.text, error);
}

static acp_result sync_partial(pack_output *output, acp_error *error) {
    acp_result result = span_report(output->progress, "saving", 0, 0, error);
    if (result == ACP_OK) result = finish_sink(output, error);
    if (result == ACP_OK) result = partial_sync(&output->partial, error);
    return result == ACP_OK ? span_report(output->progress, "saving", 1, 1, error) : result;
}

/* The rename gave the pack a new stamp, which stands for what was written only if nobody has written to
 * it since. Their write would show, because the time of our last one was settled before the rename. */
static void save_stamps(const pack_output *output, const file_stamp *written, known_files known) {
    known.pack = (known_pack){0};
    file_stamp renamed, settled;
    stamp_of_file(&renamed, output->partial.descriptor);
    stamp_settle(&renamed);
    stamp_of_file(&settled, output->partial.descriptor);
    if (renamed.modified == written->modified && stamps_are_equal(&renamed, &settled))
        known.pack.stamp = settled;
    stamp_file_save(&known, output->path.text);
}

acp_result output_commit(pack_output *output, const known_files *known, acp_error *error) {
    acp_result result = sync_partial(output, error);
    if (result != ACP_OK) return result;
    file_stamp written;
    stamp_of_file(&written, output->partial.descriptor);
    stamp_settle(&written);

    /* Again, because a file may have been put there during the bake. */
    result = refuse_strangers(output, error);
    if (result == ACP_OK) result = partial_commit(&output->partial, error);
    if (result == ACP_OK) save_stamps(output, &written, *known);
    return result;
}

void output_close(pack_output *output) {
    finish_sink(output, NULL);
    partial_close(&output->partial);
}
