#include "cli/commands/export/directory.h"

#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/saving.h"
#include "cli/output/words.h"
#include "cli/parallel.h"
#include "files/io.h"
#include "files/stamp.h"
#include "files/threads.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

bool names_directory(const char *path) {
    file_stamp stamp;
    return !*file_path_name(path) || (stamp_of_path(&stamp, path) == 0 && stamp_is_of_directory(&stamp));
}

static int make_directory(const char *path, acp_error *error) {
    uv_fs_t request;
    int cause = file_finish(&request, uv_fs_mkdir(NULL, &request, path, 0777, NULL));
    if (!cause || (cause == UV_EEXIST && names_directory(path))) return EXIT_DONE;
    io_failure(error, cause, "make the directory", path);
    return EXIT_FAILED;
}

typedef struct batch {
    const export_settings *settings;
    const target *targets;
    const char *directory;
    char **notes; /* by target; they wait, so that they come in order and do not break the progress bar */
    atomic_uint saved_count;
    _Atomic uint64_t saved_size;
    atomic_int status; /* of the first file that could not be saved */
    acp_error *error;
} batch;

static int name_file(const batch *work, target wanted, file_path *path, acp_error *error) {
    char name[64];
    snprintf(name, sizeof name, "%s-%08" PRIX32 ".%s", acp_get_kind(wanted.source.kind)->name,
             wanted.source.id, wanted.format == OUTPUT_GLB ? "glb" : "png");
    if (file_path_join(path, work->directory, name, error) != ACP_OK) return EXIT_FAILED;
    return check_destination(path->text, wanted.format, error);
}

static char *copy_text(const char *text) {
    char *copy = malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

static bool export_one(void *user, uint32_t index) {
    batch *work = user;
    acp_error error;
    file_path path;
    pieces file = {0};
    int status = name_file(work, work->targets[index], &path, &error);
    bool is_made = !status && make_target(work->settings, work->targets[index], &file, &error) == EXIT_DONE;
    if (!status && *error.message) work->notes[index] = copy_text(error.message);
    if (is_made && (status = save_file(path.text, &file, &error)) == EXIT_DONE) {
        work->saved_count++;
        work->saved_size += file.size;
    }
    free_pieces(&file);
    if (status && atomic_compare_exchange_strong(&work->status, &(int){EXIT_DONE}, status))
        *work->error = error;
    return status == EXIT_DONE;
}

static int compare_targets(const void *left, const void *right) {
    asset a = ((const target *)left)->source, b = ((const target *)right)->source;
    return a.kind != b.kind ? (a.kind > b.kind) - (a.kind < b.kind) : (a.id > b.id) - (a.id < b.id);
}

/* Two threads must not write one file. Returns the new count. */
static uint32_t drop_repeats(target *targets, uint32_t count) {
    if (count) qsort(targets, count, sizeof *targets, compare_targets);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!kept || compare_targets(&targets[kept - 1], &targets[i])) targets[kept++] = targets[i];
    return kept;
}

int export_to_directory(export_settings settings, target *targets, uint32_t count, const char *path,
                        acp_error *error) {
    if (make_directory(path, error)) return EXIT_FAILED;
    count = drop_repeats(targets, count);
    batch work = {&settings, targets, path, calloc((size_t)count + 1, sizeof(char *)), .error = error};
    if (!work.notes) return OUT_OF_MEMORY(error);

    /* Threads that have no file of their own help with the others' images. */
    uint32_t thread_count = settings.thread_count ? settings.thread_count : processor_count();
    settings.thread_count = count && count < thread_count ? (thread_count + count - 1) / count : 1;
    int status = work_in_parallel(&(parallel_work){export_one, &work, count, thread_count, "export"});
    for (uint32_t i = 0; i < count; i++) {
        if (work.notes[i]) say("%s", work.notes[i]);
        free(work.notes[i]);
    }
    free(work.notes);

    uint32_t saved = work.saved_count;
    say("wrote %" PRIu32 " file%s to %s (%s)", saved, plural(saved), path,
        describe_size(work.saved_size).text);
    /* A file that a signal stopped says that nothing was changed, which is true only of itself. */
    if (status) error->message[0] = '\0';
    if (status || work.status) return status ? status : work.status;
    return saved == count
               ? EXIT_DONE
               : FAILURE(error, "%" PRIu32 " of %" PRIu32 " could not be exported", count - saved, count);
}
