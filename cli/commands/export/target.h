/* One file of an export. */
#ifndef CLI_COMMANDS_EXPORT_TARGET_H
#define CLI_COMMANDS_EXPORT_TARGET_H

#include "cli/assets.h"
#include "cli/commands/export/gltf.h"

typedef struct target {
    asset source;
    output_format format; /* OUTPUT_GLB or OUTPUT_PNG */
} target;

/* The set of kinds that can be written in a format. A landblock is in both. */
uint32_t kinds_for_format(output_format format);

/* Makes the file's bytes. Returns an exit status, and on success leaves in `note` a remark for the user, or
 * an empty message. Safe from many threads. */
int make_target(const export_settings *settings, target wanted, pieces *file, acp_error *note);

#endif
