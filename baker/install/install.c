#include "baker/install/install.h"

#include "files/io.h"
#include "files/path.h"
#include "format/error.h"
#include "platform/file_system.h"

#include <stdatomic.h>

static acp_result fail_as_changed(const char *path, const char *change, acp_error *error) {
    return FAIL(error, ACP_BAD_DATS,
                "%s %s while it was being read; let the game or its patcher finish, and try again", path,
                change);
}

/* By now the name may lead to another file. */
static uv_file open_again(const installed_dat *dat) {
    uv_file file = file_open(dat->path.text, UV_FS_O_RDONLY);
    file_stamp stamp;
    if (file >= 0 && (stamp_of_file(&stamp, file) != 0 || !stamps_are_equal(&stamp, &dat->stamp)))
        file_close(&file);
    return file;
}

static int read_through_spare(installed_dat *dat, uint64_t offset, void *bytes, size_t size) {
    for (spare_descriptor *spare = dat->spares; spare < dat->spares + SPARE_DESCRIPTOR_COUNT; spare++) {
        if (atomic_exchange(&spare->is_taken, true)) continue;
        if (!spare->was_tried) spare->file = open_again(dat);
        spare->was_tried = true;
        int cause = file_read(spare->file >= 0 ? spare->file : dat->descriptor, offset, bytes, size);
        spare->is_taken = false;
        return cause;
    }
    return file_read(dat->descriptor, offset, bytes, size);
}

static acp_result read_dat(const input_file *file, uint64_t offset, void *bytes, size_t size,
                           acp_error *error) {
    installed_dat *dat = (installed_dat *)file;
    int cause = reads_take_turns() ? read_through_spare(dat, offset, bytes, size)
                                   : file_read(dat->descriptor, offset, bytes, size);
    if (cause == UV_EOF) return fail_as_changed(file->path, "shrank", error);
    return cause ? io_failure(error, cause, "read", file->path) : ACP_OK;
}

static acp_result open_dat(installed_dat *dat, acp_error *error) {
    const char *path = dat->path.text;
    dat->descriptor = file_open(path, UV_FS_O_RDONLY);
    int cause = dat->descriptor < 0 ? dat->descriptor : stamp_of_file(&dat->stamp, dat->descriptor);
    if (cause == UV_ENOENT)
        return FAIL(error, ACP_BAD_DATS, "%s is a link to a file that does not exist; mend or remove it",
                    path);
    if (cause) return io_failure(error, cause, "open", path);
    if (!stamp_is_of_regular_file(&dat->stamp))
        return FAIL(error, ACP_BAD_DATS, "%s is not a regular file; put the DAT file in its place", path);
    stamp_settle(&dat->stamp);
    dat->input = (input_file){path, dat->stamp.size, read_dat};
    return ACP_OK;
}

static acp_result open_files(game_install *install, const char *directory, uint32_t count,
                             bool declines_highres, acp_error *error) {
    *install = (game_install){.declines_highres = declines_highres};
    if (!directory || !*directory) return FAIL(error, ACP_BAD_ARGUMENT, "no DAT directory was given");
    dat_names names;
    acp_result result = dat_names_find(&names, directory, error);
    for (uint32_t i = 0; i < count && result == ACP_OK; i++) {
        if (!names.found[i].text[0] || (i == ACP_DAT_HIGHRES && declines_highres)) continue;
        installed_dat *dat = &install->dats[i];
        result = file_path_join(&dat->path, directory, names.found[i].text, error);
        if (result != ACP_OK) break;
        install->files[i] = &dat->input;
        result = open_dat(dat, error);
    }
    return result;
}

acp_result install_open(game_install *install, const char *directory, acp_error *error) {
    return open_files(install, directory, ACP_DAT_COUNT, false, error);
}

acp_result install_open_as_chosen(game_install *install, const char *directory, bool declines_highres,
                                  acp_error *error) {
    return open_files(install, directory, ACP_DAT_COUNT, declines_highres, error);
}

acp_result install_open_with_language(game_install *install, const char *directory, acp_error *error) {
    return open_files(install, directory, ACB_DAT_COUNT, false, error);
}

static void close_dat(installed_dat *dat) {
    file_close(&dat->descriptor);
    for (uint32_t i = 0; i < SPARE_DESCRIPTOR_COUNT; i++)
        if (dat->spares[i].was_tried) file_close(&dat->spares[i].file);
}

void install_close(game_install *install) {
    for (uint32_t i = 0; i < ACB_DAT_COUNT; i++) {
        if (install->files[i]) close_dat(&install->dats[i]);
        install->files[i] = NULL;
    }
}

acp_result install_confirm(const game_install *install, acp_result outcome, acp_error *error) {
    for (uint32_t i = 0; i < ACB_DAT_COUNT && outcome != ACP_CANCELLED; i++) {
        if (!install->files[i]) continue;
        const installed_dat *dat = &install->dats[i];
        file_stamp now;
        int cause = stamp_of_file(&now, dat->descriptor);
        if (cause) return io_failure(error, cause, "examine", dat->path.text);
        if (!stamps_are_equal(&now, &dat->stamp))
            return fail_as_changed(dat->path.text, now.size < dat->stamp.size ? "shrank" : "changed", error);
    }
    return outcome;
}
