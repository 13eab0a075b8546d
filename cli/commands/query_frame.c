#include "cli/commands/commands.h"
#include "cli/output/exit.h"

static int run_unfinished(const arguments *given, acp_error *error) {
    (void)given;
    return FAILURE(error, "this command is not written yet");
}

const command frame_command = {"query frame", "Not written yet", "", .run = run_unfinished};
