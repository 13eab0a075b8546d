#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "acpack.h"
#include "cli/arguments.h"

/* Each returns an exit status, with a message in `error` if it failed. Those that take a pack get it open. */
int run_bake(const arguments *given, acp_error *error);
int run_dump(const arguments *given, const acp_pack *pack, acp_error *error);
int run_verify(const arguments *given, const acp_pack *pack, acp_error *error);
int run_info(const arguments *given, const acp_pack *pack, acp_error *error);
int run_sky(const arguments *given, const acp_pack *pack, acp_error *error);
int run_export(const arguments *given, const acp_pack *pack, acp_error *error);
int run_status(const arguments *given, acp_error *error);
int run_update(const arguments *given, acp_error *error);
int run_scan(const arguments *given, acp_error *error);

typedef struct command {
    const char *name;
    const char *usage, *summary, *details;
    syntax takes;
    /* One of the two. */
    int (*run)(const arguments *given, acp_error *error);
    int (*run_on_pack)(const arguments *given, const acp_pack *pack, acp_error *error);
} command;

/* Ends with a command that has no name. */
extern const command commands[];

#endif
