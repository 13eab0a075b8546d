#include "baker/install/install.h"

#include "files/io.h"
#include "files/path.h"
#include "format/error.h"

static acp_result fail_as_changed(const char *path, const char *change, acp_error *error) {
    return FAIL(error, ACP_BAD_DATS,
                "%s %s while it was being read; let the game or its patcher finish, and try again", path,
                change);
}

static acp_result read_dat(const input_file *file, uint64_t offset, void *bytes, size_t size,
                           acp_error *error) {
    int cause = file_read(((const installed_dat *)file)->descriptor, offset, bytes, size);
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

acp_result install_open(game_install *install, const char *directory, acp_error *error) {
    *install = (game_install){0};
    if (!directory || !*directory) return FAIL(error, ACP_BAD_ARGUMENT, "no DAT directory was given");
    dat_names names;
    acp_result result = dat_names_find(&names, directory, error);
    for (uint32_t i = 0; i < ACP_DAT_COUNT && result == ACP_OK; i++) {
        if (!names.found[i].text[0]) continue;
        installed_dat *dat = &install->dats[i];
        result = file_path_join(&dat->path, directory, names.found[i].text, error);
        if (result != ACP_OK) break;
        install->files[i] = &dat->input;
        result = open_dat(dat, error);
    }
    return result;
}

void install_close(game_install *install) {
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) {
        if (install->files[i]) file_close(&install->dats[i].descriptor);
        install->files[i] = NULL;
    }
}

acp_result install_confirm(const game_install *install, acp_result outcome, acp_error *error) {
    for (uint32_t i = 0; i < ACP_DAT_COUNT && outcome != ACP_CANCELLED; i++) {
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
