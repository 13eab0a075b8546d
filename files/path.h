/* Paths in fixed buffers, so that building one never allocates. */
#ifndef FILES_PATH_H
#define FILES_PATH_H

#include "acpack/result.h"

typedef struct file_path {
    char text[4096];
} file_path;

/* Each fails with ACP_BAD_ARGUMENT if the result is too long. `path` must not overlap the arguments. */
acp_result file_path_concatenate(file_path *path, const char *start, const char *end, acp_error *error);
acp_result file_path_join(file_path *path, const char *directory, const char *name, acp_error *error);

/* What follows the last separator. */
const char *file_path_name(const char *path);

/* What comes before that, or "." for a bare name. */
void file_path_parent(file_path *parent, const file_path *path);

/* Follows symbolic links to the name of the file itself, which need not exist. */
acp_result file_path_follow(file_path *target, const char *path, acp_error *error);

#endif
