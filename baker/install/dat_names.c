#include "baker/install/install.h"

#include "files/io.h"
#include "format/error.h"

#include <string.h>

#define DIRECTORY_ADVICE "; give the directory that holds client_portal.dat and client_cell_1.dat"

const char *dat_file_name(uint32_t dat) {
    static const char *const names[ACB_DAT_COUNT] = {
        [ACP_DAT_PORTAL] = "client_portal.dat",
        [ACP_DAT_CELL] = "client_cell_1.dat",
        [ACP_DAT_HIGHRES] = "client_highres.dat",
        [ACB_DAT_LANGUAGE] = "client_local_english.dat",
    };
    return names[dat];
}

static void note_name(dat_names *names, uint32_t dat, const char *name, const char *wanted) {
    dat_name *slot = names->found[dat].text[0] ? &names->twins[dat] : &names->found[dat];
    if (is_spelling_of(name, wanted)) memcpy(slot->text, name, strlen(name) + 1);
}

int dat_names_list(dat_names *names, const char *directory) {
    files_prepare();
    *names = (dat_names){0};
    dat_names early = {0};
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, directory, 0, NULL);
    uv_dirent_t entry;
    while (count > 0 && uv_fs_scandir_next(&request, &entry) == 0) {
        for (uint32_t dat = 0; dat < ACB_DAT_COUNT; dat++)
            note_name(names, dat, entry.name, dat_file_name(dat));
        note_name(&early, ACP_DAT_PORTAL, entry.name, "portal.dat");
        note_name(&early, ACP_DAT_CELL, entry.name, "cell.dat");
    }
    bool has_early_names = !names->found[ACP_DAT_PORTAL].text[0] && early.found[ACP_DAT_PORTAL].text[0];
    for (uint32_t dat = 0; has_early_names && dat < ACP_DAT_COUNT; dat++) {
        if (names->found[dat].text[0]) continue;
        names->found[dat] = early.found[dat];
        names->twins[dat] = early.twins[dat];
    }
    return file_finish(&request, count < 0 ? count : 0);
}

acp_result dat_names_find(dat_names *names, const char *directory, acp_error *error) {
    int cause = dat_names_list(names, directory);
    if (cause == UV_ENOENT) return FAIL(error, ACP_BAD_DATS, "%s does not exist" DIRECTORY_ADVICE, directory);
    if (cause == UV_ENOTDIR)
        return FAIL(error, ACP_BAD_DATS, "%s is a file, not a directory" DIRECTORY_ADVICE, directory);
    if (cause) return io_failure(error, cause, "list", directory);

    for (uint32_t dat = 0; dat < ACP_DAT_COUNT; dat++) {
        if (names->twins[dat].text[0])
            return FAIL(error, ACP_BAD_DATS,
                        "%s holds both %s and %s, which differ only in letter case; move one of them away",
                        directory, names->found[dat].text, names->twins[dat].text);
        if (!names->found[dat].text[0] && dat != ACP_DAT_HIGHRES)
            return FAIL(error, ACP_BAD_DATS, "%s has no %s" DIRECTORY_ADVICE, directory, dat_file_name(dat));
    }
    return ACP_OK;
}
