/* Which files of a directory are the DATs, in whatever letter case. */
#ifndef BAKER_INSTALL_DAT_NAMES_H
#define BAKER_INSTALL_DAT_NAMES_H

#include "acbake.h"

#include <stdbool.h>

/* The usual name of ACP_DAT_*, such as "client_portal.dat". */
const char *dat_file_name(uint32_t dat);

typedef struct dat_name {
    char text[32]; /* empty if there is none */
} dat_name;

typedef struct dat_names {
    dat_name found[ACP_DAT_COUNT];
    dat_name twins[ACP_DAT_COUNT]; /* a second name that differs only in case */
    bool has_early_portal;         /* the portal.dat of the game before 2005 */
} dat_names;

/* Returns 0 or a libuv error. */
int dat_names_list(dat_names *names, const char *directory);

/* Lists them, and fails unless they make one whole set. */
acp_result dat_names_find(dat_names *names, const char *directory, acp_error *error);

#endif
