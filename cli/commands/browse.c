#include "cli/commands/commands.h"
#include "cli/output/exit.h"

static int run_unfinished(const arguments *given, acp_error *error) {
    (void)given;
    return FAILURE(error, "this command is not written yet");
}

const command list_command = {"list", "Not written yet", "", .run = run_unfinished};
const command uses_command = {"uses", "Not written yet", "", .run = run_unfinished};
const command diff_command = {"diff", "Not written yet", "", .run = run_unfinished};
const command map_command = {"map", "Not written yet", "", .run = run_unfinished};
const command extract_command = {"extract", "Not written yet", "", .run = run_unfinished};
