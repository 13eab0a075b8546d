#ifndef CLI_EXPORT_SAVE_H
#define CLI_EXPORT_SAVE_H

#include "acpack/result.h"
#include "cli/export/pieces.h"

#include <stdbool.h>

/* `extension` is in lower case, and the path's may be in either. */
bool has_extension(const char *path, const char *extension);

/* Writes the whole file or changes nothing, and returns an exit status. Of the files that exist, it replaces
 * only those that are empty or look like an export. */
int save_export(const char *path, const pieces *content, acp_error *error);

#endif
