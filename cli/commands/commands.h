/* Each command is declared beside its code, and listed in main.c. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "cli/arguments.h"

typedef struct command {
    const char *name; /* one word, or two such as "query frame" */
    const char *summary, *details;
    parameter_list takes; /* in the order of the usage line */
    /* One of the two. Each returns an exit status, with a message in `error` if it failed. */
    int (*run)(const arguments *given, acp_error *error);
    int (*run_on_pack)(const arguments *given, const acp_pack *pack, acp_error *error);
} command;

extern const command bake_command, status_command, update_command, scan_command;
extern const command verify_command, info_command, dump_command, sky_command, export_command;

extern const command frame_command, pose_command, dress_command, effect_command, particle_command,
    face_command;
extern const command list_command, uses_command, diff_command, map_command, extract_command;

/* Where a command that takes --progress-json writes its pack. */
const char *output_pack(const arguments *given);

#endif
