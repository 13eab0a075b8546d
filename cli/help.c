#include "cli/help.h"

#include "cli/console.h"

#include <inttypes.h>
#include <stdio.h>

void print_version(void) {
    print("acbake %s (recipe %" PRIu32 ")\n", acp_version(), acp_recipe());
}

void print_program_help(void) {
    print("Usage: acbake COMMAND [ARGUMENTS]\n\n"
          "Bakes Asheron's Call's DAT files into a pack that a client can use where it lies.\n\n"
          "Commands:\n");
    for (const command *each = commands; each->name; each++) print("  %-8s %s\n", each->name, each->summary);
    print("\nOptions:\n"
          "  --help     print this help; after a command, print that command's\n"
          "  --version  print the release and the recipe\n\n"
          "Exit status: 0 done, 1 failed, 2 wrong usage, 3 status found work to do,\n"
          "128 + the signal when interrupted.\n\n"
          "To begin: acbake bake --dat-dir \"path/to/Asheron's Call\" --out dereth.acpack\n");
}

void print_command_help(const command *described) {
    print("Usage: acbake %s %s\n\n%s.\n\n%s\n\nOptions:\n", described->name, described->usage,
          described->summary, described->details);
    for (int name = 0; name < OPTION_COUNT; name++) {
        if (!takes_option(&described->takes, (option_name)name)) continue;
        const option_description *option = &option_descriptions[name];
        char form[32];
        snprintf(form, sizeof form, "--%s %s", option->name, option->value ? option->value : "");
        print("  %-17s %s\n", form, option->help);
    }
}
