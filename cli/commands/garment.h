/* Clothing on the command line, for the commands that dress a setup. */
#ifndef CLI_COMMANDS_GARMENT_H
#define CLI_COMMANDS_GARMENT_H

#include "acpack/dressing.h"
#include "cli/arguments.h"

extern const parameter template_option, shade_option;

/* The outfit of a setup in this clothing, with the template and shades that were given. Returns an exit
 * status. Call free_outfit in either case. */
int wear_garment(const arguments *given, const acp_pack *pack, uint32_t setup_id, uint32_t clothing_id,
                 acp_outfit *outfit, bool *fits, acp_error *error);

void free_outfit(acp_outfit *outfit);

#endif
