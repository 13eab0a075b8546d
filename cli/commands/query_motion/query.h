/* What the queries about motion share. */
#ifndef CLI_COMMANDS_QUERY_MOTION_QUERY_H
#define CLI_COMMANDS_QUERY_MOTION_QUERY_H

#include "cli/assets.h"
#include "cli/commands/commands.h"

/* Converters. */
int convert_seconds(argument *given, acp_error *error); /* sets `real`, from 0 to an hour */
int convert_frame(argument *given, acp_error *error);   /* sets `reals` */

/* The identity if it is not given. */
acp_transform given_frame(const arguments *given, const parameter *wanted);

/* As three lines. */
void print_transform(const char *label, const acp_transform *transform);

#endif
