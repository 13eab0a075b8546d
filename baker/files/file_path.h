/* Paths in fixed buffers, so that building one never allocates. */
#ifndef BAKER_FILES_FILE_PATH_H
#define BAKER_FILES_FILE_PATH_H

#include "acbake.h"

/* Each fails with ACP_BAD_ARGUMENT if the result is too long. `path` must not overlap the arguments. */
acp_result file_path_concatenate(acb_path *path, const char *start, const char *end, acp_error *error);
acp_result file_path_join(acb_path *path, const char *directory, const char *name, acp_error *error);

/* What follows the last separator. */
const char *file_path_name(const char *path);

/* What comes before that, or "." for a bare name. */
void file_path_parent(acb_path *parent, const acb_path *path);

/* Follows symbolic links to the name of the file itself, which need not exist. */
acp_result file_path_follow(acb_path *target, const char *path, acp_error *error);

#endif
