#include "cli/commands/commands.h"
#include "cli/output/exit.h"

static int run_unfinished(const arguments *given, acp_error *error) {
    (void)given;
    return FAILURE(error, "this command is not written yet");
}

const command pose_command = {"query pose", "Not written yet", "", .run = run_unfinished};
const command dress_command = {"query dress", "Not written yet", "", .run = run_unfinished};
const command effect_command = {"query effect", "Not written yet", "", .run = run_unfinished};
const command particle_command = {"query particle", "Not written yet", "", .run = run_unfinished};
const command face_command = {"query face", "Not written yet", "", .run = run_unfinished};
