/* Paths in fixed buffers, so that building one never allocates. */
#ifndef FILES_PATH_H
#define FILES_PATH_H

#include "acpack/result.h"

#include <stdbool.h>

typedef struct file_path {
    char text[4096];
} file_path;

/* Each fails with ACP_BAD_ARGUMENT if the result is too long. `path` must not overlap the arguments. */
acp_result file_path_concatenate(file_path *path, const char *start, const char *end, acp_error *error);
acp_result file_path_join(file_path *path, const char *directory, const char *name, acp_error *error);

/* `shared` with an ending of this user's own, for when another user's file has that name. */
acp_result file_path_for_user(file_path *path, const char *shared, acp_error *error);

/* What follows the last separator. */
const char *file_path_name(const char *path);

/* Whether the name ends so. `extension` is in lower case, and the path's may be in either. */
bool has_extension(const char *path, const char *extension);

/* The same for whole texts. strcasecmp follows the locale, and in Turkish the capital of i is not I. */
bool is_spelling_of(const char *text, const char *lower_case);

/* What comes before the name, or "." for a bare name. */
void file_path_parent(file_path *parent, const file_path *path);

/* Follows symbolic links to the name of the file itself, which need not exist. */
acp_result file_path_follow(file_path *target, const char *path, acp_error *error);

#endif
