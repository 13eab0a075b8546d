#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/commands.h"

void print_version(void);
void print_program_help(void);
void print_command_help(const command *described);

#endif
