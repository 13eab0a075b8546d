/* frontend/output.h for a command. Each returns an exit status. */
#ifndef CLI_OUTPUT_SAVING_H
#define CLI_OUTPUT_SAVING_H

#include "frontend/output.h"

/* Before the work. */
int check_destination(const char *path, output_format format, acp_error *error);

/* A signal leaves the old file as it was. */
int save_file(const char *path, const pieces *content, acp_error *error);

#endif
