/* The DAT files of one directory. */
#ifndef BAKER_INSTALL_INSTALL_H
#define BAKER_INSTALL_INSTALL_H

#include "acbake.h"
#include "acrecords.h"
#include "baker/dat/chain.h"
#include "files/path.h"
#include "files/stamp.h"

#include <stdbool.h>

/* ---- Which files are the DATs, in whatever letter case ---- */

/* The name of ACP_DAT_* in lower case, such as "client_portal.dat". */
const char *dat_file_name(uint32_t dat);

typedef struct dat_name {
    char text[32]; /* empty if there is none */
} dat_name;

typedef struct dat_names {
    dat_name found[ACB_DAT_COUNT];
    dat_name twins[ACB_DAT_COUNT]; /* a second name that differs only in case */
} dat_names;

/* Without a client_portal.dat, the names from before 2005 stand in: only a header tells a file's era.
 * Returns 0 or a libuv error. */
int dat_names_list(dat_names *names, const char *directory);

/* Lists them, and fails unless they make one whole set. */
acp_result dat_names_find(dat_names *names, const char *directory, acp_error *error);

/* ---- The files, open for reading ---- */

/* For a system where reads through one descriptor take turns. Each is opened when it is first needed. */
typedef struct spare_descriptor {
    _Atomic bool is_taken;
    bool was_tried;
    uv_file file;
} spare_descriptor;

enum { SPARE_DESCRIPTOR_COUNT = 32 };

typedef struct installed_dat {
    input_file input;
    uv_file descriptor;
    spare_descriptor spares[SPARE_DESCRIPTOR_COUNT];
    file_stamp stamp; /* as it was opened, and settled */
    file_path path;
} installed_dat;

/* It points into itself, so it stays where it was opened. */
typedef struct game_install {
    installed_dat dats[ACB_DAT_COUNT];
    const input_file *files[ACB_DAT_COUNT]; /* NULL for one that is absent */
    bool declines_highres;
} game_install;

acp_result install_open(game_install *install, const char *directory, acp_error *error);

/* The same, but the high-res file is not even opened if `declines_highres`. */
acp_result install_open_as_chosen(game_install *install, const char *directory, bool declines_highres,
                                  acp_error *error);

/* Also opens the language file, if there is one. */
acp_result install_open_with_language(game_install *install, const char *directory, acp_error *error);

/* Accepts a zeroed install, or one whose opening failed. */
void install_close(game_install *install);

/* Gives `outcome`, the result of reading the files, unless one has changed since it was opened. Then
 * nothing that was read can be trusted, not even as the cause of a failure. */
acp_result install_confirm(const game_install *install, acp_result outcome, acp_error *error);

#endif
