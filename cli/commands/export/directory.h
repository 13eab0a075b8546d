/* Exports many files at once. */
#ifndef CLI_COMMANDS_EXPORT_DIRECTORY_H
#define CLI_COMMANDS_EXPORT_DIRECTORY_H

#include "cli/commands/export/target.h"

/* Whether a directory is there, or the path ends in a separator. */
bool names_directory(const char *path);

/* Makes the directory if its parent exists. An asset that cannot be exported is reported and the others go
 * on, but a file that cannot be saved ends the work. It sorts the targets. Returns an exit status. */
int export_to_directory(export_settings settings, target *targets, uint32_t count, const char *path,
                        acp_error *error);

#endif
