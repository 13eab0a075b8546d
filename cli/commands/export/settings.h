/* What every file of one export is made with. */
#ifndef CLI_COMMANDS_EXPORT_SETTINGS_H
#define CLI_COMMANDS_EXPORT_SETTINGS_H

#include "acpack.h"
#include "acpack/dressing.h"

#include <stdbool.h>

typedef struct export_settings {
    const acp_pack *pack;
    const char *pack_path;
    uint32_t thread_count;    /* for one file's images; 0 for one for each core */
    uint32_t square_pixels;   /* of the ground's picture */
    bool is_still;            /* no animations */
    uint32_t motion_table_id; /* 0 for a setup's own */
    const acp_outfit *outfit; /* NULL, or what a setup wears */
} export_settings;

#endif
