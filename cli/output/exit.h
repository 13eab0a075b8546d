/* How a command ends. It returns an exit status, and leaves the message of a failure for main to report. */
#ifndef CLI_OUTPUT_EXIT_H
#define CLI_OUTPUT_EXIT_H

#include "acpack.h"

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_MISUSE = 2, EXIT_HAS_WORK = 3, EXIT_SIGNAL_BASE = 128 };

/* What a shell reports of a program that SIGPIPE ended. */
enum { EXIT_NO_READER = EXIT_SIGNAL_BASE + 13 };

/* `error` may be NULL. */
__attribute__((format(printf, 2, 3))) void set_message(acp_error *error, const char *format, ...);

/* For `return FAILURE(error, "...")`. Macros, so that analysers see which status comes back. */
#define FAILURE(error, ...) (set_message(error, __VA_ARGS__), EXIT_FAILED)
#define MISUSE(error, ...) (set_message(error, __VA_ARGS__), EXIT_MISUSE)
#define OUT_OF_MEMORY(error) FAILURE(error, "out of memory")

/* Fails with "PACK is damaged", then `cause` unless it is NULL, then the command that repairs it. */
int fail_as_damaged(const char *pack_path, const char *cause, acp_error *error);

/* The exit status for a loader call's result, with a message unless it is ACP_OK. */
int check_read(acp_result result, const char *pack_path, acp_error *error);

/* Says that an id was left out and why, or else that it is not in the pack, with `qualifier` after that. */
void explain_absence(const acp_pack *pack, const char *pack_path, uint32_t id, const char *qualifier,
                     acp_error *error);

/* ---- Ctrl-C and its kin end the program with status 128 + the signal ---- */

/* From here on, a signal ends the program at once, and a failed write is an error instead of a signal. */
void catch_signals(void);

/* From here on, a signal is only noted, for work that has something to clean up. */
void defer_signals(void);

/* The signal that was noted, or 0. */
int noted_signal(void);

#endif
