/* What both programs do about the packs that they read. For the main thread. */
#ifndef FRONTEND_PACKS_H
#define FRONTEND_PACKS_H

#include "acpack/result.h"

/* Call it before acp_open, for at most two packs. `path` lasts until the program ends. A mapped file that
 * is written over gives a mix of two packs, or a signal; from here on, such a signal ends the program with
 * a message and status 1. A pack that is replaced by renaming, as an update does, stays whole. */
void watch_pack(const char *path);

/* ACP_BUSY if a watched pack has been written to. Nothing that was read from it can then be trusted. */
acp_result confirm_packs(acp_error *error);

/* Adds to a message of acp_open's the command that mends the pack, if one does. */
void advise_on_pack(acp_error *error, const char *path);

/* Adds to a message. */
__attribute__((format(printf, 2, 3))) void add_advice(acp_error *error, const char *format, ...);

typedef struct shell_word {
    char text[2048];
} shell_word;

/* A path as it has to be typed into this system's shell. */
shell_word quote_path(const char *path);

#endif
