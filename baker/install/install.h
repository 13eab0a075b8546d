/* The DAT files of one directory, open for reading. */
#ifndef BAKER_INSTALL_INSTALL_H
#define BAKER_INSTALL_INSTALL_H

#include "acbake.h"
#include "baker/files/file_stamp.h"
#include "baker/input_file.h"

typedef struct installed_dat {
    input_file input;
    uv_file descriptor;
    file_stamp stamp; /* as it was opened, and settled */
    acb_path path;
} installed_dat;

/* It points into itself, so it stays where it was opened. */
typedef struct game_install {
    installed_dat dats[ACP_DAT_COUNT];
    const input_file *files[ACP_DAT_COUNT]; /* NULL for one that is absent */
} game_install;

acp_result install_open(game_install *install, const char *directory, acp_error *error);

/* Accepts a zeroed install, or one whose opening failed. */
void install_close(game_install *install);

/* Gives `outcome`, the result of reading the files, unless one has changed since it was opened. Then
 * nothing that was read can be trusted, not even as the cause of a failure. */
acp_result install_confirm(const game_install *install, acp_result outcome, acp_error *error);

#endif
