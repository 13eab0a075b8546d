/* What the queries about motion share. */
#ifndef CLI_COMMANDS_QUERY_MOTION_QUERY_H
#define CLI_COMMANDS_QUERY_MOTION_QUERY_H

#include "cli/commands/commands.h"

/* Converters. These set `real`. */
int convert_real(argument *given, acp_error *error);
int convert_seconds(argument *given, acp_error *error); /* from 0 to an hour */

/* These set `reals`. */
int convert_vector(argument *given, acp_error *error);
int convert_frame(argument *given, acp_error *error);

/* 0, or the identity, if it is not given. */
double given_real(const arguments *given, const parameter *wanted);
acp_vector given_vector(const arguments *given, const parameter *wanted);
acp_transform given_frame(const arguments *given, const parameter *wanted);

/* The exit status for looking up an id that the user gave. `as_what` follows "is not in PACK". */
int check_found(acp_result result, const arguments *given, const acp_pack *pack, uint32_t id,
                const char *as_what, acp_error *error);

/* As three lines. */
void print_transform(const char *label, const acp_transform *transform);

#endif
